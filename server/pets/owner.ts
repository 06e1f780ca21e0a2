// A player, as the pet system knows them. Each concern declares its own part beside the code that keeps it.
import type { GameEvent } from "../../shared/protocol/events.ts";
import type { Language } from "../../shared/protocol/languages.ts";
import type { Content } from "../content/content.ts";
import type { Activity } from "./afk.ts";
import type { Bag } from "./bag/bag.ts";
import type { Party } from "./behaviour/party.ts";
import type { Buffs } from "./growth/buffs.ts";
import type { Avatar } from "./host.ts";
import type { Charge } from "./ownership/eggs.ts";
import type { Giver } from "./ownership/hand-overs.ts";
import type { Holdings } from "./ownership/holding.ts";
import type { Mailbox } from "./ownership/mail.ts";
import type { Requester } from "./requests/jobs.ts";
import type { Trader } from "./trade/trade-table.ts";

/** Whoever a request is worded for: `t(asker, ...)`. An owner is one. */
export interface Asker {
  content: Content;
  language: Language;
}

interface Identity extends Asker {
  /** The account, which outlives this session's `key`. */
  readonly id: string;
  readonly key: string;
  readonly name: string;
  /** Of the account that has taken this guest over, as of their arrival. */
  readonly account: string | undefined;
  /** From their token, and from operators. */
  roles: readonly string[];
  /** `language` is the one that they chose with `/kslang`, or else the one that their client asked for. */
  chosenLanguage: Language | null;
  readonly clientLanguage: Language;
}

interface Lease {
  readonly epoch: number;
  /** They are not playing, and were loaded only to be read or edited. */
  readonly offline: boolean;
  /** This world; or for one who is offline, the world that they were last in. */
  readonly lastWorld: string | null;
  /** Their final save has been taken. Whoever still points at them must let go. */
  left: boolean;
  /** False while their connection is lost, and they are waited for. */
  connected: boolean;
}

/** What their client has yet to be told. */
interface News {
  readonly outbox: GameEvent[];
  /** The ids of pets whose details have changed. */
  readonly changedPets: Set<string>;
  /** Those of which only the bond or hunger has, and which need not be described again. */
  changedBonds: Set<string> | undefined;
  /** Their client asked for differences when it joined. */
  wantsDifferences: boolean;
}

export interface Owner extends Identity, Lease, Holdings, Giver, Party, Buffs, Activity, Requester, Trader, News {
  avatar: Avatar;
  /** Those that scripts declare for each player, by action name in lower case: when each ends, in ms since 1970. */
  cooldowns: Readonly<Record<string, number>>;
  /** The abilities, by name in lower case, that their pets cast by themselves. */
  selfCast: readonly string[];
  /** By a mystery egg's item id: how many in a row have hatched below its guarantee. */
  misses: Readonly<Record<string, number>>;
  /** Differs between owners, so that their periodic work falls on different ticks. */
  readonly phase: number;
  readonly bag: Bag;
  readonly mailbox: Mailbox;
  charging: Charge | undefined;
}
