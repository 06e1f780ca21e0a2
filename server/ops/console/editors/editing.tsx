// What every editor's page has: its drafts, and the bar that saves them.
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import {
  type ContentEntry,
  type EditorName,
  pathsIn,
  type UnconfirmedEdit,
} from "../../../../shared/protocol/editing.ts";
import type { Result } from "../../../../shared/protocol/results.ts";
import { refreshCatalog } from "../api.ts";
import { plural } from "../format.ts";
import { poll } from "../overview/poll.ts";
import { Action, Answer, useAnswer } from "../parts/controls.tsx";
import { ask } from "../parts/dialog.tsx";
import { report } from "../parts/notices.tsx";
import { type Draft, draftsOf, readDrafts } from "./draft.ts";
import { merge } from "./merge.ts";
import type { Schema } from "./schema.ts";
import { patchBetween } from "./values.ts";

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
          <NotLoaded drafts={drafts} />
          {children(drafts, schema)}
          <SaveBar drafts={drafts.filter((draft) => draft.isChanged)} editor={editor} />
        </>
      )}
    </Answer>
  );
}

function NotLoaded({ drafts }: { drafts: Draft[] }) {
  const files = new Set(drafts.flatMap(({ entry: { value } }) => (value.isLoaded === false ? value.file : [])));
  if (files.size === 0) return null;
  return (
    <p class="banner warn not-loaded">
      Not in effect: the server has not loaded {[...files].join(", ")} as shown here. Reload content on the Worlds page.
    </p>
  );
}

/** The drafts that are left unsaved show why. */
async function save(draft: Draft): Promise<void> {
  const result = await draft.save(true);
  if (result.ok) return report(result);
  if (result.code !== "needs_confirmation") return;
  let isConfirmed = false;
  await ask({
    title: `Before you save ${draft.id}`,
    body: (
      <ul class="consequences">
        {(result as UnconfirmedEdit).warnings.map((warning) => (
          <li key={warning}>{warning}</li>
        ))}
      </ul>
    ),
    confirm: {
      label: "Save anyway",
      async run() {
        isConfirmed = true;
        return undefined;
      },
    },
  });
  if (isConfirmed) reportSaved(await draft.save(false));
}

function reportSaved(result: Result<unknown>): void {
  if (result.ok) report(result);
}

async function saveAll(drafts: Draft[], editor: EditorName): Promise<void> {
  // A sign-out meanwhile takes the drafts away, and the rest must not be saved in the next operator's name.
  for (const draft of drafts) if (draftsOf(editor).includes(draft)) await save(draft);
  // A save can change other entries too, such as which table a mob rolls.
  await Promise.all([refreshCatalog(), readDrafts(editor)]);
  const faulty = document.querySelector<HTMLElement>('[aria-invalid="true"], main fieldset > .fault');
  faulty?.closest("details")?.setAttribute("open", "");
  faulty?.focus({ preventScroll: true });
  faulty?.scrollIntoView({ block: "center" });
}

function SaveBar({ drafts, editor }: { drafts: Draft[]; editor: EditorName }) {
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
        <Action class="primary" run={() => saveAll(drafts, editor)}>
          Save and apply
        </Action>
      </div>
    </section>
  );
}

function Refused({ draft }: { draft: Draft }) {
  const [rival, faults] = [draft.rival.value, draft.faults.value];
  if (draft.isInDoubt.value) return <InDoubt draft={draft} />;
  if (rival) return <Rival draft={draft} rival={rival} />;
  if (faults.length === 0) return null;
  return (
    <div class="banner bad" role="alert">
      <span>
        {draft.id} was not saved. {faults.map(({ cause }) => cause).join("\n")}
      </span>
    </div>
  );
}

function InDoubt({ draft }: { draft: Draft }) {
  // Learning the answer takes this off the page, and so stops the poll before it would hand the answer on.
  const findOut = () => draft.findOut().then(reportSaved).then(refreshCatalog);
  useEffect(() => poll(findOut, () => {}), [draft]);
  return (
    <div class="banner warn" role="alert">
      <span>The server does not answer, so {draft.id} may or may not be saved. The console keeps asking.</span>
    </div>
  );
}

function Rival({ draft, rival }: { draft: Draft; rival: ContentEntry }) {
  const base = draft.entry.value.values;
  const theirs = pathsIn(patchBetween(base, rival.values)).map((path) => path.join("."));
  const { clashes } = merge(base, draft.values.value, rival.values);
  const losses = clashes.map(({ path, mine, theirs }) => {
    const [my, their] = [JSON.stringify(mine), JSON.stringify(theirs)];
    const change = their
      ? `their ${their} ${my ? `becomes ${my}` : "is removed"}`
      : `what they removed returns as ${my}`;
    return `\n• ${path.join(" › ")}: ${change}`;
  });
  return (
    <div class="banner warn" role="alert">
      <span>
        Not saved: someone changed {rival.file} after you opened it{theirs.length > 0 && ` (${theirs.join(", ")})`}.{" "}
        {losses.length > 0 ? `Putting yours on top undoes this:${losses.join("")}` : "Putting yours on top keeps both."}
      </span>
      <Action run={() => draft.take(rival)}>Take theirs</Action>
      <Action run={() => draft.take(rival, base)}>Put mine on top</Action>
    </div>
  );
}
