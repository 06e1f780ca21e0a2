import type { RoleTable } from "../../../../shared/protocol/operation-results.ts";
import { isAllowedBy } from "../../../../shared/rules/permissions.ts";
import { operate } from "../api.ts";
import { AddKey } from "../parts/add-key.tsx";
import { Action, Answer, Heading, useAnswer } from "../parts/controls.tsx";
import { linkTo } from "../route.ts";
import type { Draft } from "./draft.ts";
import { Editing } from "./editing.tsx";
import { Field } from "./fields.tsx";

/** The server always has these two. */
const BUILT_IN: Record<string, string> = { player: "Everyone has this role", operator: "The usual role for staff" };

export function Roles() {
  const table = useAnswer(() => operate("roles", {}), []);
  return (
    <>
      <Heading
        title="Roles"
        lead="What players may do from inside the game. A node that ends in * covers a branch, and a leading - denies."
      />
      <Editing editor="roles">
        {([draft]) =>
          draft && (
            <div class="stack">
              <Definitions draft={draft} />
              <Staff draft={draft} />
              <Answer of={table}>{({ permissions }) => <Matrix draft={draft} permissions={permissions} />}</Answer>
            </div>
          )
        }
      </Editing>
    </>
  );
}

function rolesIn(draft: Draft): string[] {
  return Object.keys(draft.get(["roles"]) ?? {});
}

function removeRole(draft: Draft, role: string): void {
  draft.set(["roles", role], undefined);
  for (const [id, roles] of Object.entries(draft.get(["playerRoles"]) ?? {})) {
    const left = [roles].flat().filter((each) => each !== role);
    draft.set(["playerRoles", id], left.length > 0 ? left : undefined);
  }
}

function Definitions({ draft }: { draft: Draft }) {
  const roles = rolesIn(draft);
  return (
    <section class="card">
      <h2>Permission nodes</h2>
      <div class="roles">
        {roles.map((role) => (
          <div key={role} class="entry">
            <Field
              draft={draft}
              path={["roles", role]}
              label={role}
              help={Object.hasOwn(BUILT_IN, role) ? BUILT_IN[role] : ""}
            />
            {!Object.hasOwn(BUILT_IN, role) && (
              <Action class="plain small" label={`Remove the role ${role}`} run={() => removeRole(draft, role)}>
                Remove
              </Action>
            )}
          </div>
        ))}
      </div>
      <AddKey label="Name a new role" taken={roles} add={(role) => draft.set(["roles", role], [])} />
    </section>
  );
}

function Staff({ draft }: { draft: Draft }) {
  const { revision } = draft.entry.value;
  const staff = useAnswer(() => operate("findPlayers", { only: "staff", limit: 200 }), [revision]);
  const configured = Object.keys(draft.get(["playerRoles"]) ?? {});
  return (
    <section class="card">
      <h2>
        Who has a role <span class="help">Grant and revoke them on a player's page</span>
      </h2>
      <Answer of={staff}>
        {({ players }) => (
          <div class="chips">
            {players.map(({ id, name, tokenRoles, grantedRoles }) => (
              <a key={id} class="chip" href={linkTo("players", id)}>
                {name} <span class="quiet">{[...new Set([...grantedRoles, ...tokenRoles])].join(", ")}</span>
              </a>
            ))}
            {players.length + configured.length === 0 && <p class="quiet">Nobody has more than "player".</p>}
          </div>
        )}
      </Answer>
      <div class="roles">
        {configured.map((id) => (
          <Field
            key={id}
            draft={draft}
            path={["playerRoles", id]}
            label={id}
            help="From playerRoles in the config file"
          />
        ))}
      </div>
    </section>
  );
}

function Matrix({ draft, permissions }: { draft: Draft; permissions: RoleTable["permissions"] }) {
  const roles = rolesIn(draft);
  const nodes = [...new Set(permissions.map(({ node }) => node))].sort();
  const grantsOf = (role: string) => [draft.get(["roles", role]) ?? []].flat().map(String);
  const toggle = (role: string, node: string) => {
    const others = grantsOf(role).filter((grant) => grant !== node && grant !== `-${node}`);
    const isWanted = !isAllowedBy(grantsOf(role), node);
    draft.set(
      ["roles", role],
      isAllowedBy(others, node) === isWanted ? others : [...others, isWanted ? node : `-${node}`],
    );
  };
  /** A denial of a whole branch cannot be undone for one node. */
  const isBarred = (role: string, node: string) =>
    !isAllowedBy([node, ...grantsOf(role).filter((grant) => grant !== `-${node}`)], node);
  return (
    <section class="card">
      <h2>What each role allows</h2>
      <div class="scrolling">
        <table class="matrix">
          <thead>
            <tr>
              <th>Node</th>
              {roles.map((role) => (
                <th key={role}>{role}</th>
              ))}
              <th>Commands</th>
            </tr>
          </thead>
          <tbody>
            {nodes.map((node) => (
              <tr key={node}>
                <th scope="row">
                  <code>{node}</code>
                </th>
                {roles.map((role) => (
                  <td key={role}>
                    <input
                      type="checkbox"
                      aria-label={`${role} has ${node}`}
                      checked={isAllowedBy(grantsOf(role), node)}
                      disabled={isBarred(role, node)}
                      onChange={() => toggle(role, node)}
                    />
                  </td>
                ))}
                <td class="quiet">
                  {permissions.flatMap((each) => (each.node === node ? [each.command] : [])).join(", ")}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
