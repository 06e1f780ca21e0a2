import type { Config } from "../content/schemas/config.ts";

export interface Principal {
  id: string;
  /** From their token. Everyone also has "player", and whatever `playerRoles` gives them. */
  roles: readonly string[];
}

/** A node is allowed if one of the roles grants it and does not deny it with a leading "-". */
export function isAllowed(config: Config, { id, roles }: Principal, node: string): boolean {
  const configured = Object.hasOwn(config.playerRoles, id) ? (config.playerRoles[id] ?? []) : [];
  return ["player", ...roles, ...configured].some((role) => {
    const grants = Object.hasOwn(config.roles, role) ? (config.roles[role] ?? []) : [];
    const denied = grants.some((grant) => grant.startsWith("-") && covers(grant.slice(1), node));
    return !denied && grants.some((grant) => covers(grant, node));
  });
}

function covers(grant: string, node: string): boolean {
  return grant.endsWith("*") ? node.startsWith(grant.slice(0, -1)) : grant === node;
}
