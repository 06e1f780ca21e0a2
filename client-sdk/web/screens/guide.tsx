// The hint for a new player, the list of controls, and the way to other worlds.
import { computed, signal } from "@preact/signals";
import type { Catalog, Destination, Game } from "../../index.ts";
import { portrait } from "../art/index.ts";
import type { Index } from "../catalog-index.ts";
import { playsByTouch } from "../input/touch-mode.ts";
import { nameOf, t, textOf } from "../messages.ts";
import { savedPlayers } from "../saved-players.ts";
import { recall, remember } from "../storage.ts";
import type { Ui } from "../ui/index.tsx";
import { muted, toggleSound } from "../world/sound.ts";
import type { View } from "../world/view.ts";
import { Button, PlayAs } from "./buttons.tsx";
import { CopyFields, copyLabel, placeOf } from "./copies.tsx";
import { LESSONS, type Lesson, nextStep, type Step } from "./lessons.ts";
import { reloadIfServerAnswers } from "./reload.ts";
import { createWayBack } from "./way-back.tsx";

export interface Play {
  game: Game;
  catalog: Catalog;
  index: Index;
  ui: Ui;
  view: View;
  token: string;
}

const CONTROLS = ["move", "look", "jump", "sprint", "sneak", "strike", "use", "drop", "cast", "raise", "dismount"];
/** The rest have a button with their name on it. */
const TOUCH_CONTROLS = ["move", "sprint", "look", "strike", "use", "jump"];

const hints = () => (playsByTouch.value ? "scene.touchHint" : "scene.hint");

export function createGuide({ game, catalog, index, ui, view, token }: Play) {
  const WayBack = createWayBack(game, view);
  const storedAs = `lessons.${game.me.playerId}`;
  const done = signal(recall(storedAs)?.split(",") ?? []);
  const me = signal({ ...game.me });
  const step = computed(() => nextStep(me.value, index, done.value));
  function finish(lesson: Lesson): void {
    if (done.value.includes(lesson)) return;
    done.value = [...done.value, lesson];
    remember(storedAs, done.value.join());
  }

  for (const event of ["inventory", "pet", "petGone", "connected"] as const)
    game.on(event, () => (me.value = { ...game.me }));
  game.on("pickup", ({ petId }) => petId && finish("collector"));
  game.on(
    "kill",
    () => [...game.me.pets.values()].some(({ kind, summoned }) => kind === "combat" && summoned) && finish("combat"),
  );
  game.on("sentHome", ({ petId, reason }) => {
    if (reason !== "dismissed" || step.value?.lesson !== "mount" || step.value.pet?.id !== petId) return;
    finish("mount");
    ui.notify(t(`${hints()}.finished`), "good");
    if (catalog.worlds.length > 1) ui.notify(t("scene.hint.worlds"), "plain");
  });

  async function summon(pet: string): Promise<void> {
    const answer = await game.summon({ pet });
    if (!answer.ok) ui.notify(textOf(answer), "bad");
  }

  function Hint({ lesson, stage, look, itemId, key = 0, pet }: Step) {
    const item = index.items.get(itemId);
    return (
      <section class="hint" aria-label={t("scene.hint.label")}>
        <img src={portrait(look)} alt="" />
        <h2>{t(`scene.hint.title.${lesson}`, { step: LESSONS.indexOf(lesson) + 1, steps: LESSONS.length })}</h2>
        <p role="status">
          {t(`${hints()}.${stage}`, { key, item: item ? nameOf("item", item) : itemId, pet: pet?.name ?? "" })}
        </p>
        <footer>
          {stage === "summon" && pet && (
            <Button onPress={() => summon(pet.id)}>{t("scene.hint.summonNow", { pet: pet.name })}</Button>
          )}
          <Button class="quiet" onPress={() => finish(lesson)}>
            {t("scene.hint.skip")}
          </Button>
        </footer>
      </section>
    );
  }

  const panel = signal<"controls" | "worlds" | undefined>(undefined);
  const otherPlayers = () =>
    savedPlayers().filter((player) => player.token !== token && player.playerId !== game.me.playerId);

  async function travel(world: string): Promise<void> {
    panel.value = undefined;
    const answer = await game.travel({ world });
    if (!answer.ok) ui.notify(textOf(answer), "bad");
  }

  async function go(to: Destination): Promise<void> {
    panel.value = undefined;
    const change = await game.changeWorld(to);
    if (!change.ok) ui.notify(change.code === "unreachable" ? t("scene.failure.unreachable") : change.text, "bad");
  }

  const place = signal(placeOf(game));
  game.on("connected", () => (place.value = placeOf(game)));
  const label = computed(() => copyLabel(place.value, catalog));

  async function playAs(token: string): Promise<void> {
    if (!(await reloadIfServerAnswers(token))) ui.notify(t("scene.failure.unreachable"), "bad");
  }

  function Worlds() {
    return (
      <section class="key-list places" aria-label={t("scene.worlds")}>
        {catalog.worlds.map((world) => (
          <Button key={world.id} disabled={world.id === game.world && !game.instance} onPress={() => travel(world.id)}>
            {nameOf("world", world)}
          </Button>
        ))}
        <CopyFields place={place.value} catalog={catalog} go={go} />
        {otherPlayers().map((player) => (
          <PlayAs key={player.token} player={player} onPress={() => playAs(player.token)} />
        ))}
      </section>
    );
  }

  function Toggle({ name }: { name: "controls" | "worlds" }) {
    const isOpen = panel.value === name;
    return (
      <Button class="toggle" aria-expanded={isOpen} onPress={() => (panel.value = isOpen ? undefined : name)}>
        {t(`scene.${name}`)}
        {name === "worlds" && label.value && <small class="whole">{label.value}</small>}
        {name === "controls" && step.value && !playsByTouch.value && <small>{t("scene.controls.basics")}</small>}
      </Button>
    );
  }

  return function Guide() {
    return (
      <aside class="guide">
        <WayBack />
        {step.value && <Hint {...step.value} />}
        <div class="toggles">
          {(catalog.worlds.length > 1 || otherPlayers().length > 0 || label.value) && <Toggle name="worlds" />}
          <Toggle name="controls" />
        </div>
        {panel.value === "controls" && <Controls />}
        {panel.value === "worlds" && <Worlds />}
      </aside>
    );
  };
}

function Controls() {
  const byTouch = playsByTouch.value;
  return (
    <section class="key-list">
      <dl>
        {(byTouch ? TOUCH_CONTROLS : CONTROLS).map((control) => (
          <div key={control}>
            <dt>{t(`scene.control.${control}`)}</dt>
            <dd>{t(`scene.control.${control}.${byTouch ? "touch" : "keys"}`)}</dd>
          </div>
        ))}
      </dl>
      <Button class="quiet" onPress={toggleSound}>
        {t(`${byTouch ? "scene.button" : "scene"}.${muted.value ? "unmute" : "mute"}`)}
      </Button>
    </section>
  );
}
