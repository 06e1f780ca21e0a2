import { isAllowedBy } from "../../shared/rules/permissions.ts";
import type { Config } from "../content/schemas/config.ts";

export interface Principal {
  id: string;
  /** From their token. Everyone also has "player", and whatever `playerRoles` gives them. */
  roles: readonly string[];
}

/** A node is allowed if one of the roles allows it. */
export function isAllowed(config: Config, { id, roles }: Principal, node: string): boolean {
  const configured = Object.hasOwn(config.playerRoles, id) ? (config.playerRoles[id] ?? []) : [];
  return ["player", ...roles, ...configured].some(
    (role) => Object.hasOwn(config.roles, role) && isAllowedBy(config.roles[role] ?? [], node),
  );
}
