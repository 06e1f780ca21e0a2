// What every editor's page has: its drafts, and the bar that saves them.
import type { ComponentChildren } from "preact";
import type { EditorName } from "../../../../shared/protocol/editing.ts";
import { refreshCatalog } from "../api.ts";
import { plural } from "../format.ts";
import { Action, Answer, useAnswer } from "../parts/controls.tsx";
import { report } from "../parts/notices.tsx";
import { type Draft, draftsOf, readDrafts } from "./draft.ts";
import type { Schema } from "./schema.ts";
import { patchBetween, pathsIn } from "./values.ts";

interface EditingProps {
  editor: EditorName;
  children(drafts: Draft[], schema: Schema): ComponentChildren;
}

export function Editing({ editor, children }: EditingProps) {
  const read = useAnswer(() => readDrafts(editor), [editor]);
  const drafts = draftsOf(editor);
  return (
    <Answer of={read}>
      {(schema) => (
        <>
          {children(drafts, schema)}
          <SaveBar drafts={drafts.filter((draft) => draft.isChanged)} />
        </>
      )}
    </Answer>
  );
}

async function saveAll(drafts: Draft[]): Promise<void> {
  for (const draft of drafts) {
    const result = await draft.save();
    if (result.ok) report(result);
  }
  await refreshCatalog();
  const faulty = document.querySelector<HTMLElement>('[aria-invalid="true"], main fieldset > .fault');
  faulty?.closest("details")?.setAttribute("open", "");
  faulty?.focus({ preventScroll: true });
  faulty?.scrollIntoView({ block: "center" });
}

function SaveBar({ drafts }: { drafts: Draft[] }) {
  if (drafts.length === 0) return null;
  const count = drafts.reduce((sum, draft) => sum + Math.max(1, pathsIn(draft.changes.value).length), 0);
  return (
    <section class="save-bar" aria-label="Unsaved changes">
      {drafts.map((draft) => (
        <Refused key={draft.id} draft={draft} />
      ))}
      <div class="row">
        <span class="grow">
          {plural(count, "unsaved change")} <span class="quiet">in {drafts.map(({ id }) => id).join(", ")}</span>
        </span>
        <Action run={() => drafts.map((draft) => draft.discard())}>Discard</Action>
        <Action class="primary" run={() => saveAll(drafts)}>
          Save and apply
        </Action>
      </div>
    </section>
  );
}

function Refused({ draft }: { draft: Draft }) {
  const [rival, faults] = [draft.rival.value, draft.faults.value];
  if (rival) {
    const theirs = pathsIn(patchBetween(draft.entry.value.values, rival.values)).map((path) => path.join("."));
    return (
      <div class="banner warn" role="alert">
        <span>
          Not saved: someone changed {rival.file} after you opened it{theirs.length > 0 && ` (${theirs.join(", ")})`}.
        </span>
        <Action run={() => draft.take(rival)}>Take theirs</Action>
        <Action run={() => draft.take(rival, draft.changes.value)}>Put mine on top</Action>
      </div>
    );
  }
  if (faults.length === 0) return null;
  return (
    <div class="banner bad" role="alert">
      <span>
        {draft.id} was not saved. {faults.map(({ cause }) => cause).join("\n")}
      </span>
    </div>
  );
}
