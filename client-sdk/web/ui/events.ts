// What the windows do about the server's events.
import { computed, effect, untracked } from "@preact/signals";
import type { HomeReason } from "../../../shared/protocol/events.ts";
import { fetchCatalog } from "../../index.ts";
import { type MessageValues, setLanguage, t } from "../messages.ts";
import { SERVER_URL } from "../server-url.ts";
import type { Tone } from "./feed.ts";
import { isTextField } from "./gestures.ts";
import type { Page, Session } from "./session.ts";

/** Why a pet may go home to its owner's surprise. */
const UNASKED: readonly HomeReason[] = ["item_left", "owner_died", "teleported", "disabled"];

export function followEvents(session: Session): void {
  const { game, feed, pages, invitations, charge, me, draft, tradeIsWaiting } = session;
  const closeWhere = (isStale: (page: Page) => boolean) => {
    const stale = pages.value.find(isStale);
    if (stale) session.close(stale);
  };

  game.on("chat", ({ name, text }) => feed.write([{ text: `${name}: `, bold: true, color: "#ffd57a" }, { text }]));
  game.on("message", ({ spans }) => feed.write(spans));
  game.on("notice", ({ text }) => feed.write([{ text, italic: true }]));

  const tell = (key: string, petId: string, tone: Tone, values?: MessageValues) => {
    const pet = game.me.pets.get(petId);
    if (pet) feed.toast(t(key, { name: pet.name, ...values }), tone);
  };
  game.on("hatched", ({ species, discovered, variant, tamed }) => {
    const rare = session.species.value.get(species)?.variants.find(({ id }) => id === variant);
    if (rare) feed.toast(t("ui.notice.variant", { name: rare.name }), "good");
    charge.value = undefined;
    if (discovered) session.discovery.value = { species, variant };
    else if (!tamed)
      feed.toast(t("ui.notice.hatched", { name: session.species.value.get(species)?.name ?? species }), "good");
  });
  game.on("levelUp", ({ petId, level }) => tell("ui.notice.levelUp", petId, "good", { level }));
  game.on("stowed", ({ petId, itemId, quantity: count }) => {
    const stack = t("ui.item.stack", { name: session.itemName(itemId), count });
    tell("ui.backpack.stowed", petId, "plain", { stack });
  });
  game.on("defeated", ({ petId }) => tell("ui.notice.defeated", petId, "bad"));
  game.on("sentHome", ({ petId, reason }) => {
    const kind = game.me.pets.get(petId)?.kind;
    // Where a party has several of a kind, it is not plain which one made room. They are counted once all have moved.
    const isOneOfSeveral = () =>
      [...game.me.pets.values()].filter((pet) => pet.summoned && pet.kind === kind).length > 1;
    if (UNASKED.includes(reason)) tell("ui.notice.wentHome", petId, "plain");
    else if (reason === "replaced") setTimeout(() => isOneOfSeveral() && tell("ui.party.madeRoom", petId, "plain"));
  });
  game.on("petGone", ({ petId }) => closeWhere((page) => "petId" in page && page.petId === petId));

  game.on("tradeInvitation", ({ from, name }) => {
    invitations.value = [...invitations.value.filter((each) => each.from !== from), { from, name, at: Date.now() }];
  });
  const isTyping = () => {
    const focus = document.activeElement;
    // The field in which they invited someone keeps the focus, and is empty.
    const isSpent = (field: HTMLInputElement) => pages.value.at(-1)?.name === "trade" && !field.value;
    return draft.value !== undefined || (isTextField(focus) && !isSpent(focus));
  };
  const isTrading = computed(() => me.trade.value !== undefined);
  isTrading.subscribe((has) => {
    tradeIsWaiting.value = has && isTyping();
    if (!has) return;
    invitations.value = [];
    if (!tradeIsWaiting.value) session.showTrade();
  });
  effect(() => {
    if (tradeIsWaiting.value && draft.value === undefined && pages.value.length === 0) untracked(session.showTrade);
  });
  game.on("tradeEnded", ({ reason }) => {
    closeWhere(({ name }) => name === "trade");
    feed.toast(t(`ui.trade.${reason}`), reason === "completed" ? "good" : "plain");
  });
  game.on("died", ({ dropped }) => {
    closeWhere(({ name }) => name === "chest" || name === "trader");
    if (!dropped) return;
    // In the log, where the place can be read again on the way back.
    const place = { x: Math.floor(dropped.x), y: Math.floor(dropped.y), z: Math.floor(dropped.z) };
    feed.write([{ text: t("ui.notice.dropped", place) }], "bad");
  });
  game.on("connected", ({ how }) => {
    closeWhere((page) => "petId" in page && !game.me.pets.has(page.petId));
    if (how === "reconnected") return;
    invitations.value = [];
    closeWhere(({ name }) => name === "chest" || name === "trader");
  });

  effect(() => {
    const language = me.language.value;
    void setLanguage(language);
    fetchCatalog(SERVER_URL, language).then(
      (catalog) => {
        if (me.language.value === language) session.catalog.value = catalog;
      },
      // The names stay in the last language.
      () => {},
    );
  });
}
