import { isAllowedBy } from "../../shared/rules/permissions.ts";
import type { Config } from "../content/schemas/config.ts";

export interface Principal {
  id: string;
  /** From their token. Everyone also has "player", and whatever `playerRoles` gives them. */
  roles: readonly string[];
}

export function rolesOf(config: Config, { id, roles }: Principal): string[] {
  const configured = Object.hasOwn(config.playerRoles, id) ? (config.playerRoles[id] ?? []) : [];
  return ["player", ...roles, ...configured];
}

/** A node is allowed if one of the roles allows it. */
export function isAllowed(config: Config, principal: Principal, node: string): boolean {
  return rolesOf(config, principal).some(
    (role) => Object.hasOwn(config.roles, role) && isAllowedBy(config.roles[role] ?? [], node),
  );
}
