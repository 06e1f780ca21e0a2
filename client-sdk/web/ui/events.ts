// What the windows do about the server's events.
import { effect } from "@preact/signals";
import { fetchCatalog } from "../../index.ts";
import { setLanguage, t } from "../messages.ts";
import { SERVER_URL } from "../server-url.ts";
import type { Page, Session } from "./session.ts";

export function followEvents(session: Session): void {
  const { game, feed, pages, invitations, charge, me } = session;
  const closeWhere = (isStale: (page: Page) => boolean) => {
    const stale = pages.value.find(isStale);
    if (stale) session.close(stale);
  };

  game.on("chat", ({ name, text }) => feed.write([{ text: `${name}: `, bold: true, color: "#ffd57a" }, { text }]));
  game.on("message", ({ spans }) => feed.write(spans));
  game.on("hatched", () => {
    charge.value = undefined;
  });
  game.on("petGone", ({ petId }) => closeWhere((page) => "petId" in page && page.petId === petId));

  game.on("tradeInvitation", ({ from, name }) => {
    invitations.value = [...invitations.value.filter((each) => each.from !== from), { from, name, at: Date.now() }];
  });
  game.on("trade", () => {
    invitations.value = [];
    if (!pages.value.some(({ name }) => name === "trade")) session.open({ name: "trade" });
  });
  game.on("tradeEnded", ({ reason }) => {
    closeWhere(({ name }) => name === "trade");
    feed.toast(t(`ui.trade.${reason}`), reason === "completed" ? "good" : "plain");
  });
  game.on("died", () => closeWhere(({ name }) => name === "chest" || name === "trader"));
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
