import { useSignal } from "@preact/signals";
import type { AuditEntry } from "../../../shared/protocol/operation-results.ts";
import { operate } from "./api.ts";
import { formatTime, words } from "./format.ts";
import { Action, Answer, Form, Heading, useAnswer } from "./parts/controls.tsx";
import { linkTo } from "./route.ts";

const PAGE_SIZE = 50;

export function AuditLog({ subject }: { subject: string }) {
  return (
    <>
      <Heading
        title="Audit log"
        lead="Every change that an operator made, from the console, chat, the API or the command line."
      >
        <Form class="row" submit={({ query = "" }) => location.assign(linkTo("audit", query.trim()))}>
          <input
            key={subject}
            name="query"
            maxLength={100}
            type="search"
            aria-label="Filter the log"
            placeholder="Player, operator or change"
            defaultValue={subject}
          />
          <button type="submit">Filter</button>
        </Form>
      </Heading>
      <section class="card">
        <AuditPages key={subject} query={subject || undefined} />
      </section>
    </>
  );
}

function AuditPages({ query }: { query?: string }) {
  const cursors = useSignal<number[]>([]);
  const before = cursors.value.at(-1);
  const log = useAnswer(() => operate("auditLog", { query, before, limit: PAGE_SIZE }), [before]);
  return (
    <Answer of={log}>
      {({ entries }) => (
        <>
          {entries.length > 0 ? (
            <Entries entries={entries} />
          ) : (
            <p class="empty">{query ? "No change matches." : "No changes are recorded here."}</p>
          )}
          <div class="row end">
            <Action run={log.refresh}>Refresh</Action>
            <Action disabled={!before} run={() => (cursors.value = cursors.value.slice(0, -1))}>
              Newer
            </Action>
            <Action
              disabled={entries.length < PAGE_SIZE}
              run={() => (cursors.value = [...cursors.value, ...entries.slice(-1).map(({ id }) => id)])}
            >
              Older
            </Action>
          </div>
        </>
      )}
    </Answer>
  );
}

function Entries({ entries }: { entries: AuditEntry[] }) {
  return (
    <table class="audit">
      <thead>
        <tr>
          <th>When</th>
          <th>Who</th>
          <th>What</th>
          <th>To</th>
          <th>Result</th>
        </tr>
      </thead>
      <tbody>
        {entries.map(({ id, at, actor, operation, payload, player, text }) => (
          <tr key={id}>
            <td class="quiet nowrap">{formatTime(at)}</td>
            <td>{actor}</td>
            <td class="nowrap">{words(operation)}</td>
            <td>{player && <a href={linkTo("players", player)}>{player}</a>}</td>
            <td>
              <details>
                <summary>{text}</summary>
                <pre>{JSON.stringify(payload, null, 2)}</pre>
              </details>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
