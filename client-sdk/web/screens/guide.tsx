// The hint for a new player, and the list of controls.
import { computed, signal } from "@preact/signals";
import type { Game } from "../../index.ts";
import { portrait } from "../art/index.ts";
import type { Index } from "../catalog-index.ts";
import { nameOf, t, textOf } from "../messages.ts";
import { recall, remember } from "../storage.ts";
import type { Ui } from "../ui/index.tsx";
import { muted, toggleSound } from "../world/sound.ts";
import { LESSONS, type Lesson, nextStep, type Step } from "./lessons.ts";

const CONTROLS = ["move", "look", "jump", "sprint", "sneak", "strike", "use", "drop", "dismount"];

/** Or the button would keep the focus, and Enter would press it again instead of opening the chat. */
const keepFocus = (event: Event) => event.preventDefault();

export function createGuide(game: Game, index: Index, ui: Ui) {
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
    ui.notify(t("scene.hint.finished"), "good");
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
          {t(`scene.hint.${stage}`, { key, item: item ? nameOf("item", item) : itemId, pet: pet?.name ?? "" })}
        </p>
        <footer>
          {stage === "summon" && pet && (
            <button type="button" onMouseDown={keepFocus} onClick={() => summon(pet.id)}>
              {t("scene.hint.summonNow", { pet: pet.name })}
            </button>
          )}
          <button type="button" class="quiet" onMouseDown={keepFocus} onClick={() => finish(lesson)}>
            {t("scene.hint.skip")}
          </button>
        </footer>
      </section>
    );
  }

  const listsControls = signal(false);
  return function Guide() {
    return (
      <aside class="guide">
        {step.value && <Hint {...step.value} />}
        <button
          type="button"
          class="toggle"
          aria-expanded={listsControls.value}
          onMouseDown={keepFocus}
          onClick={() => (listsControls.value = !listsControls.value)}
        >
          {t("scene.controls")}
          {step.value && <small>{t("scene.controls.basics")}</small>}
        </button>
        {listsControls.value && (
          <section class="key-list">
            <dl>
              {CONTROLS.map((control) => (
                <div key={control}>
                  <dt>{t(`scene.control.${control}`)}</dt>
                  <dd>{t(`scene.control.${control}.keys`)}</dd>
                </div>
              ))}
            </dl>
            <button type="button" class="quiet" onMouseDown={keepFocus} onClick={toggleSound}>
              {t(muted.value ? "scene.unmute" : "scene.mute")}
            </button>
          </section>
        )}
      </aside>
    );
  };
}
