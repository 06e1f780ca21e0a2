// The small windows that a pet's card opens.

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { backpackInDetail } from "../../../../shared/rules/backpack.ts";
import type { Answer, PetDetails } from "../../../index.ts";
import { language, t, textOf } from "../../messages.ts";
import { playersNearby } from "../items/trade-partners.tsx";
import { Action } from "../parts/action.tsx";
import { AskText } from "../parts/ask-text.tsx";
import { useClose, Window } from "../parts/window.tsx";
import { useSession } from "../session.ts";
import { Packed } from "./packed.tsx";
import { PetSummary } from "./stats.tsx";

export function Rename({ pet }: { pet: PetDetails }) {
  const { game, ask } = useSession();
  const close = useClose();
  async function submit(name: string) {
    const { ok } = await ask(game.rename({ pet: pet.id, name }));
    if (ok) close();
    return ok;
  }
  return (
    <Window title={t("ui.rename.title", { name: pet.name })} size="small">
      <AskText
        label={t("ui.rename.label")}
        button={t("ui.pet.rename")}
        initial={pet.name}
        maxLength={32}
        autofocus
        submit={submit}
      />
    </Window>
  );
}

export function Transfer({ pet }: { pet: PetDetails }) {
  const { game, ask, feed, catalog } = useSession();
  const share = catalog.value.transferLevelMultiplier;
  async function submit(to: string) {
    const answer = await ask(game.transfer({ pet: pet.id, to }));
    if (answer.ok) feed.toast(answer.text, "good");
    return answer.ok;
  }
  return (
    <Window title={t("ui.transfer.title", { name: pet.name })} size="small">
      <PetSummary pet={pet} />
      <p>{t("ui.transfer.about")}</p>
      {share < 1 && <p class="bad">{t("ui.transfer.levelLoss", { share })}</p>}
      <AskText
        label={t("ui.playerName")}
        button={t("ui.pet.transfer")}
        suggestions={playersNearby(game).map(({ name }) => name)}
        maxLength={100}
        autofocus
        submit={submit}
      />
    </Window>
  );
}

export function Delete({ pet }: { pet: PetDetails }) {
  const { game, ask } = useSession();
  return (
    <Window title={t("ui.delete.title", { name: pet.name })} size="small">
      <PetSummary pet={pet} />
      <p>{t("ui.delete.about")}</p>
      <div class="row ends">
        <button type="button" onClick={useClose()} data-autofocus>
          {t("ui.cancel")}
        </button>
        <Action class="danger" run={() => ask(game.deletePet({ petId: pet.id }))}>
          {t("ui.delete.confirm")}
        </Action>
      </div>
    </Window>
  );
}

export function History({ pet }: { pet: PetDetails }) {
  const { game } = useSession();
  const loaded = useSignal<Answer<"history"> | undefined>(undefined);
  useEffect(() => void game.history({ pet: pet.id }).then((answer) => (loaded.value = answer)), [pet.id]);
  const answer = loaded.value;
  const dates = new Intl.DateTimeFormat(language.value, { dateStyle: "medium", timeStyle: "short" });
  return (
    <Window title={t("ui.history.title", { name: pet.name })} size="small">
      {answer?.ok ? (
        <ol class="history">
          {answer.data.history.map(({ at, event, detail, owner, actor }, index) => (
            <li key={index}>
              <b>{t(`ui.history.${event}`)}</b>
              <time class="faint">{dates.format(at)}</time>
              <span class="faint">
                {t("ui.history.who", { by: actor.split(":")[0] === "operator" ? "operator" : "player", actor, owner })}
              </span>
              {(event === "bred" || event === "parented") && <span class="faint">{detail}</span>}
              <Packed stacks={backpackInDetail(detail)} />
            </li>
          ))}
        </ol>
      ) : (
        <p class="empty">{answer ? textOf(answer) : t("ui.loading")}</p>
      )}
    </Window>
  );
}
