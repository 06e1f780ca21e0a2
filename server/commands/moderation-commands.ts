// What operators do about players: finding them, their roles, and shutting them out.

import type { AuditEntry, PetListing, PlayerListing } from "../../shared/protocol/operation-results.ts";
import { OPERATIONS } from "../../shared/protocol/operations.ts";
import { ok, type Result, refuse } from "../../shared/protocol/results.ts";
import type { Content } from "../content/content.ts";
import { banText, kickText } from "../content/moderation-text.ts";
import { didYouMean } from "../content/names.ts";
import { ENGLISH, type MessageKey, t } from "../content/text.ts";
import { sendForbiddenHome } from "../pets/behaviour/summon.ts";
import type { Owner } from "../pets/owner.ts";
import { type Command, command, type ServerActions, whileOnline } from "../pets/requests/command.ts";
import { ask, attempt, durably, type Outcome } from "../pets/requests/jobs.ts";
import { perform } from "../pets/saving/journal.ts";
import type { PetSystem } from "../pets/system.ts";

function utc(at: number): string {
  return `${new Date(at).toISOString().slice(0, 19).replace("T", " ")} UTC`;
}

function playerLine({ id, name, online, world, tokenRoles, grantedRoles, ban }: PlayerListing): string {
  const notes = [online ? `in ${world}` : "offline", ...new Set([...tokenRoles, ...grantedRoles])];
  if (ban) notes.push(ban.until === null ? "banned" : `banned until ${utc(ban.until)}`);
  return `${name} (${id}): ${notes.join(", ")}`;
}

function petLine({ id, name, species, owner, removed }: PetListing): string {
  return `${name} (${id}): ${species}, ${owner}'s${removed === null ? "" : ` until it was deleted, ${utc(removed)}`}`;
}

/** Reads for the player of that name, or with no name for everyone. */
function ofPlayer(
  accounts: ServerActions["accounts"],
  name: string | undefined,
  read: (playerId?: string) => Promise<Result<unknown>>,
): Promise<Result<unknown>> {
  if (name === undefined) return read();
  const unknown = refuse("unknown_player", `There is no player "${name}".`);
  return accounts.findPlayer(name).then((player) => (player ? read(player.id) : unknown));
}

function auditLine({ id, at, actor, operation, payload, text }: AuditEntry): string {
  return `#${id}  ${utc(at)}  ${actor}  ${operation} ${JSON.stringify(payload).slice(0, 200)}: ${text}`;
}

/** A player who is online has the new roles from their next request on. */
function setRole(system: PetSystem, owner: Owner, role: string, granted: boolean): Outcome {
  const { id, name } = owner;
  const known = Object.keys(system.content.config.roles).filter((each) => each !== "player");
  if (granted && !known.includes(role)) {
    return refuse("invalid_request", `There is no role "${role}" to grant.${didYouMean(role, known)}`);
  }
  const done = ok(granted ? `Granted ${name} the role ${role}.` : `Revoked the role ${role} that ${name} was granted.`);
  const unchanged = granted
    ? `${name} was granted ${role} already.`
    : `${name} was not granted ${role}. A role from a token or from playerRoles is changed there.`;
  const refresh = ask({ op: "findPlayer", name: id }, (account) => {
    owner.roles = account?.roles ?? [];
    sendForbiddenHome(system, owner);
    return done;
  });
  return {
    operation: { op: "setRole", playerId: id, role, granted },
    ifDone: done,
    next: (changed) => (changed ? refresh : refuse("invalid_request", unchanged)),
  };
}

export const MODERATION_COMMANDS: Command[] = [
  command("findPlayers", OPERATIONS.findPlayers, {
    help: "Find players by part of their name, online or not",
    lines: [
      "/petadmin players [query]",
      ["/petadmin online [query]", { only: "online" }],
      ["/petadmin bans [query]", { only: "banned" }],
      ["/petadmin staff [query]", { only: "staff" }],
    ],
    permission: "admin.players",
    query: true,
    work: (query) => ({
      on: "once",
      run: ({ accounts }) =>
        accounts
          .searchPlayers(query)
          .then((players) => ok(players.map(playerLine).join("\n") || "Nobody.", { players })),
    }),
  }),
  command("findPets", OPERATIONS.findPets, {
    help: "Find pets by id or by part of their name, deleted ones too; or list those that a player once had",
    lines: ["/petadmin pets [query]", "/petadmin past <formerOwner>"],
    permission: "pets.admin.view",
    query: true,
    work: ({ formerOwner: name, ...query }) => ({
      on: "once",
      run: ({ accounts }) =>
        ofPlayer(accounts, name, (formerOwnerId) =>
          accounts
            .searchPets({ ...query, formerOwnerId })
            .then((pets) => ok(pets.map(petLine).join("\n") || "No pets.", { pets })),
        ),
    }),
  }),
  command("kick", OPERATIONS.kick, {
    help: "Save a player and end their connection",
    lines: ["/petadmin kick <player> [reason...]"],
    permission: "admin.kick",
    work: ({ player: name, reason = "" }) => ({
      on: "player",
      name,
      evict: "kicked",
      run: whileOnline((_system, owner) => {
        owner.outbox.push({ type: "notice", text: kickText(owner, reason) });
        return durably(ok(`Kicked ${owner.name}.`));
      }),
    }),
  }),
  command("ban", OPERATIONS.ban, {
    help: "Kick a player, and refuse their joins for ever or for some minutes",
    lines: ["/petadmin ban <player> [reason...]", "/petadmin tempban <player> <minutes> [reason...]"],
    permission: "admin.ban",
    work: ({ player: name, minutes, reason = "" }) => ({
      on: "player",
      name,
      evict: "banned",
      run(system, owner) {
        const ban = { at: system.now, until: minutes ? system.now + Math.ceil(minutes * 60_000) : null, reason };
        perform(system, { op: "setBan", playerId: owner.id, ban, at: system.now });
        owner.outbox.push({ type: "notice", text: banText(owner, ban) });
        return durably(ok(`Banned ${owner.name} ${ban.until ? `until ${utc(ban.until)}` : "for ever"}.`, { ban }));
      },
    }),
  }),
  command("unban", OPERATIONS.unban, {
    help: "Lift a ban",
    lines: ["/petadmin unban <player>"],
    permission: "admin.ban",
    work: ({ player: name }) => ({
      on: "player",
      name,
      run: (system, owner) =>
        attempt(
          { op: "setBan", playerId: owner.id, ban: null, at: system.now },
          ok(`${owner.name} may join again.`),
          refuse("invalid_request", `${owner.name} is not banned.`),
        ),
    }),
  }),
  command("grantRole", OPERATIONS.grantRole, {
    help: "Give a player a role",
    lines: ["/petadmin grant <player> <role>"],
    permission: "admin.roles",
    work: ({ player: name, role }) => ({
      on: "player",
      name,
      run: (system, owner) => setRole(system, owner, role, true),
    }),
  }),
  command("revokeRole", OPERATIONS.revokeRole, {
    help: "Take back a role that was granted",
    lines: ["/petadmin revoke <player> <role>"],
    permission: "admin.roles",
    work: ({ player: name, role }) => ({
      on: "player",
      name,
      run: (system, owner) => setRole(system, owner, role, false),
    }),
  }),
  command("auditLog", OPERATIONS.auditLog, {
    help: "List what operators have changed, newest first",
    lines: ["/petadmin log [player]"],
    permission: "admin.audit",
    query: true,
    work: ({ player: name, ...page }) => ({
      on: "once",
      run: ({ accounts }) =>
        ofPlayer(accounts, name, (playerId) =>
          accounts
            .readAudit({ ...page, playerId })
            .then((entries) => ok(entries.map(auditLine).join("\n") || "No entries.", { entries })),
        ),
    }),
  }),
];

/** `commands` gives the whole table, which is not yet made when this is. */
export function rolesCommand(commands: (content: Content) => readonly Command[]): Command {
  return command("roles", OPERATIONS.roles, {
    help: "List the roles and their permission nodes",
    lines: ["/petadmin roles"],
    permission: "admin.players",
    query: true,
    work: () => ({
      on: "once",
      run({ content, roomsOnly }) {
        const { roles } = content.config;
        const offered = commands(content).filter(({ bundled }) => !(bundled && roomsOnly));
        const permissions = offered.map(({ permission, name, help }) => ({
          node: permission,
          command: name,
          help: help ?? t(ENGLISH, `command.${name}` as MessageKey),
        }));
        const lines = Object.entries(roles).map(([role, nodes]) => `${role}: ${nodes.join(" ")}`);
        return ok(lines.join("\n"), { roles, permissions });
      },
    }),
  });
}
