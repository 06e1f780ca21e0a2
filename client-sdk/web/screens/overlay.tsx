// What lies over the world and is no window: the guide, the state of the connection, death, and scripts' titles.
import { signal } from "@preact/signals";
import { render } from "preact";
import type { TextSpan } from "../../../shared/protocol/text.ts";
import type { ClientEvents, Position } from "../../index.ts";
import { t } from "../messages.ts";
import { Button } from "./buttons.tsx";
import { explain, Setback } from "./entrance.tsx";
import { createGuide, type Play } from "./guide.tsx";
import { reloadIfServerAnswers } from "./reload.ts";

export function showOverlay(root: HTMLElement, play: Play): void {
  const { game, ui } = play;
  const unreachable = signal(false);
  const interruption = signal<ClientEvents["reconnecting"] | undefined>(undefined);
  const ending = signal<ClientEvents["closed"] | undefined>(undefined);
  const death = signal<ClientEvents["died"] | undefined>(undefined);
  const missedDeath = signal<string | undefined>(undefined);
  let nextNoticeIsDeath = false;
  const title = signal<ClientEvents["title"] | undefined>(undefined);
  const Guide = createGuide(play);
  /** A kick or a ban comes just after a notice that words it, with the operator's reason. */
  let lastNotice: string | undefined;

  game.on("reconnecting", (event) => {
    interruption.value = event;
    lastNotice = undefined;
  });
  game.on("closed", ({ reason, text }) => {
    ending.value = { reason, text: reason === "kicked" || reason === "banned" ? (lastNotice ?? text) : text };
  });
  game.on("died", (event) => (death.value = event));
  game.on("missedDeath", () => (nextNoticeIsDeath = true));
  game.on("respawned", () => (death.value = undefined));
  game.on("title", (event) => (title.value = event));
  game.on("connected", ({ how }) => {
    if (interruption.value?.reason === "instance_ended") ui.notify(t("closed.instance_ended"), "plain");
    interruption.value = death.value = undefined;
    if (how === "reconnected" || how === "rejoined") ui.notify(t(`scene.${how}`), "good");
  });
  game.on("travelFailed", ({ code, text }) => ui.notify(explain(code, text), "bad"));
  game.on("refused", ({ text }) => ui.notify(text, "bad"));
  game.on("notice", ({ text }) => {
    lastNotice = text;
    if (nextNoticeIsDeath) missedDeath.value = text;
    else ui.notify(text, "plain");
    nextNoticeIsDeath = false;
  });

  async function startAgain(): Promise<void> {
    unreachable.value = false;
    // Another tab may have played as someone else since.
    unreachable.value = !(await reloadIfServerAnswers(play.token));
  }

  function Overlay() {
    if (ending.value) {
      const { reason, text } = ending.value;
      const action = t(reason === "replaced" || reason === "changed_world" ? "scene.playHere" : "scene.tryAgain");
      return (
        <div class="curtain">
          <div class="plaque">
            <Setback
              text={explain(unreachable.value ? "unreachable" : reason, text)}
              action={action}
              onAction={startAgain}
            />
          </div>
        </div>
      );
    }
    return (
      <>
        <Guide />
        {death.value && (
          <div class="headline fallen" role="alert">
            <h2>{t("scene.died", { cause: death.value.cause })}</h2>
            {death.value.dropped && <p>{t("ui.notice.dropped", blockOf(death.value.dropped))}</p>}
            <p>{t("scene.respawning")}</p>
          </div>
        )}
        {missedDeath.value && !death.value && (
          <div class="interruption choices">
            <p role="alert">{missedDeath.value}</p>
            <Button onPress={() => (missedDeath.value = undefined)}>{t("scene.understood")}</Button>
          </div>
        )}
        {title.value && (
          <div
            class="headline passing"
            role="status"
            key={title.value}
            onAnimationEnd={() => (title.value = undefined)}
          >
            <h2>{title.value.title.map(styled)}</h2>
            <p>{title.value.subtitle.map(styled)}</p>
          </div>
        )}
        {interruption.value && (
          <p class="interruption" role="alert">
            {t(`scene.reconnecting.${interruption.value.reason}`)}
          </p>
        )}
      </>
    );
  }
  render(<Overlay />, root);
}

function blockOf({ x, y, z }: Position) {
  return { x: Math.floor(x), y: Math.floor(y), z: Math.floor(z) };
}

function styled({ text, color, italic }: TextSpan) {
  return <span style={{ color, fontStyle: italic ? "italic" : undefined }}>{text}</span>;
}
