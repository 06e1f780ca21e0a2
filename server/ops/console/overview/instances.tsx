import type { InstanceListing } from "../../../../shared/protocol/copies.ts";
import { operate } from "../api.ts";
import { formatTime } from "../format.ts";
import { Action, Answer, useAnswer } from "../parts/controls.tsx";
import { ask } from "../parts/dialog.tsx";
import type { ShownWorld } from "./status.ts";

const MOST_SHOWN = 200;

/** Those of every process. They are asked for again when this card's instances or players change in number. */
export function Instances({ group: { instancesOf: world, rooms, players } }: { group: ShownWorld }) {
  const listed = useAnswer(() => operate("listInstances", { world, limit: MOST_SHOWN }), [world, rooms, players]);
  return (
    <section class="card" aria-label="Private instances">
      <h2>Private instances</h2>
      <Answer of={listed}>
        {({ instances, total }) => (
          <>
            {total > instances.length && <p class="help">{`The oldest ${instances.length} of ${total}.`}</p>}
            <table>
              <tbody>
                {instances.map((instance) => (
                  <Row key={instance.id} instance={instance} />
                ))}
              </tbody>
            </table>
          </>
        )}
      </Answer>
    </section>
  );
}

function Row({ instance: { id, players, endsAt } }: { instance: InstanceListing }) {
  const askToEnd = () =>
    ask({
      title: `End ${id}`,
      body: <p>Its players leave it. Pets whose items lie in it are mailed home, and all else in it is deleted.</p>,
      confirm: { label: "End", danger: true, run: () => operate("endInstance", { instance: id }) },
    });
  return (
    <tr>
      <th scope="row">
        <code>{id}</code>
        <p class="help">Ends by {formatTime(endsAt)}</p>
      </th>
      <td>
        {players.map(({ id, name, present }, index) => (
          <span key={id} class={present ? "" : "quiet"}>
            {index > 0 && ", "}
            <bdi>{name}</bdi>
            {!present && " (away)"}
          </span>
        ))}
      </td>
      <td>
        <Action class="small danger" run={askToEnd}>
          End…
        </Action>
      </td>
    </tr>
  );
}
