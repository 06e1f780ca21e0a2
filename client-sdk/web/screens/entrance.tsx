// Everything before the game: choosing a name, joining, and saying why that failed.
import { type ComponentChildren, render } from "preact";
import {
  type Catalog,
  type Destination,
  fetchCatalog,
  type Game,
  join,
  MenagerieError,
  nearestLanguage,
  signInAsGuest,
} from "../../index.ts";
import { portrait } from "../art/index.ts";
import { nameOf, setLanguage, t } from "../messages.ts";
import { type SavedPlayer, savedPlayers, savePlayer } from "../saved-players.ts";
import { SERVER_URL } from "../server-url.ts";
import { Button, PlayAs } from "./buttons.tsx";

const GREETERS = ["mount/camel", "collector/fox", "collector/duck", "collector/dragon", "combat/hound"];
/** Any other failure is shown in the server's own words. */
const EXPLAINED = [
  "unreachable",
  "bad_token",
  "unknown_world",
  "world_full",
  "rate_limited",
  "unavailable",
  "invalid_request",
  "disabled",
  "replaced",
  "changed_world",
  "left",
];

/** Another world may let the player in. */
const WORLDS_OWN = ["unknown_world", "world_full", "unavailable"];

export function explain(code: string, text: string): string {
  return EXPLAINED.includes(code) ? t(`scene.failure.${code}`) : text;
}

/** Resolves once the player is in a world, however many tries that takes. */
export async function enterGame(
  root: HTMLElement,
  asked: Destination,
): Promise<{ game: Game; catalog: Catalog; token: string }> {
  const language = nearestLanguage(...navigator.languages);
  const refusedTokens = new Set<string>();
  const usable = () => savedPlayers().filter(({ token }) => !refusedTokens.has(token));
  const linked = takeTokenFromAddress();
  let player: SavedPlayer | undefined = linked ? { token: linked } : savedPlayers()[0];
  let to = asked;
  let catalog: Catalog | undefined;
  let problem: string | undefined;
  let name = "";
  const show = (content: ComponentChildren) =>
    render(<Title catalog={player ? undefined : catalog}>{content}</Title>, root);
  const ask = <T,>(screen: (answer: (value: T) => void) => ComponentChildren) =>
    new Promise<T>((resolve) => show(screen(resolve))).finally(() => show(<Joining />));

  /** A guest is made only if the browser has no player, which another tab may change while the form is open. */
  async function choosePlayer(): Promise<SavedPlayer> {
    if (usable().length === 0) name = await ask((answer) => <NameForm name={name} problem={problem} onName={answer} />);
    if (usable().length > 0)
      return ask((answer) => <PlayerList players={usable()} refused={refusedTokens.size > 0} onChoice={answer} />);
    const guest = await signInAsGuest(SERVER_URL, name);
    savePlayer(guest);
    return guest;
  }

  show(<Joining />);
  for (;;) {
    try {
      [catalog] = await Promise.all([catalog ?? fetchCatalog(SERVER_URL, language), setLanguage(language)]);
      player ??= await choosePlayer();
      const { token, world: lastWorld } = player;
      if (!to.friend && !to.instance) to.world ??= catalog.worlds.find(({ id }) => id === lastWorld)?.id;
      const game = await join(SERVER_URL, token, { ...to, language, autoUpdate: false });
      keepPlace(game, token);
      game.on("connected", () => keepPlace(game, token));
      return { game, catalog, token };
    } catch (error) {
      if (!(error instanceof MenagerieError)) throw error;
      const hasNoWorld = error.code === "unknown_world" && catalog?.worlds.length === 0;
      const isWithinWorld = to.copy !== undefined || Boolean(to.friend || to.instance);
      // Only the server can say what was wrong with a copy, a friend or an instance.
      const isOwnWords = hasNoWorld || (isWithinWorld && WORLDS_OWN.includes(error.code));
      problem = isOwnWords ? error.message : explain(error.code, error.message);
      if (error.code === "bad_token" && player) {
        refusedTokens.add(player.token);
        player = undefined;
      }
      if (catalog && !player) continue;
      const tried = isWithinWorld ? undefined : (to.world ?? catalog?.defaultWorld);
      const others =
        WORLDS_OWN.includes(error.code) || isWithinWorld ? catalog?.worlds.filter(({ id }) => id !== tried) : [];
      const again = error.code === "unknown_world" && !to.friend ? {} : to;
      to = await ask<Destination>((answer) => (
        <Setback text={problem ?? ""} action={t("scene.tryAgain")} onAction={() => answer(again)}>
          {others?.map((other) => (
            <Button key={other.id} class="quiet" onPress={() => answer({ world: other.id })}>
              {t("scene.goTo", { world: nameOf("world", other) })}
            </Button>
          ))}
        </Setback>
      ));
    }
  }
}

/** So that a reload, or the next visit, comes back as this player and to this world. The server remembers the copy. */
function keepPlace({ me: { playerId, name }, world, instance }: Game, token: string): void {
  const before = savedPlayers().find((player) => player.playerId === playerId)?.world;
  savePlayer({ token, playerId, name, world: instance ? before : world });
  const address = new URL(location.href);
  const { searchParams: query } = address;
  for (const name of ["copy", "friend", "instance"]) query.delete(name);
  if (query.has("world")) query.set("world", world);
  if (instance) query.set("instance", instance);
  history.replaceState(null, "", address);
}

/** `/#token=...` lets a site that signs its own tokens link to the game. */
function takeTokenFromAddress(): string | undefined {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token) history.replaceState(null, "", location.pathname + location.search);
  return token || undefined;
}

export function showNoGraphics(root: HTMLElement): void {
  const Message = () => <p role="alert">{t("scene.noGraphics")}</p>;
  void setLanguage(nearestLanguage(...navigator.languages));
  render(
    <Title>
      <Message />
    </Title>,
    root,
  );
}

const focus = (element: HTMLElement | null) => element?.focus();
const focusButton = (within: HTMLElement | null) => within?.querySelector("button")?.focus();

function Title({ catalog, children }: { catalog?: Catalog | undefined; children: ComponentChildren }) {
  const species = catalog?.species ?? [];
  const usual = GREETERS.flatMap((id) => species.find((each) => each.id === id) ?? []);
  const greeters = usual.length === GREETERS.length ? usual : species.slice(0, GREETERS.length);
  return (
    <main class="entrance">
      <h1>Menagerie</h1>
      <p class="tagline">{t("scene.tagline")}</p>
      <div class="greeters">
        {greeters.map(({ id, look }) => (
          <img key={id} src={portrait(look)} alt="" />
        ))}
      </div>
      <div class="plaque">{children}</div>
    </main>
  );
}

function Joining() {
  return <p role="status">{t("scene.joining")}</p>;
}

interface PlayerListProps {
  players: SavedPlayer[];
  /** Another sign-in has just been refused. */
  refused: boolean;
  onChoice(player: SavedPlayer): void;
}

function PlayerList({ players, refused, onChoice }: PlayerListProps) {
  return (
    <div class="choices">
      <p role="alert">{t(refused ? "scene.otherSignIn" : "scene.hasPlayer")}</p>
      {players.map((player) => (
        <PlayAs key={player.token} player={player} onPress={() => onChoice(player)} />
      ))}
    </div>
  );
}

function NameForm({
  name,
  problem,
  onName,
}: {
  name: string;
  problem: string | undefined;
  onName(name: string): void;
}) {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onName(String(new FormData(event.currentTarget).get("name")));
      }}
    >
      <label for="player-name">{t("scene.name")}</label>
      <input id="player-name" name="name" ref={focus} defaultValue={name} required maxLength={32} autocomplete="off" />
      <button type="submit">{t("scene.play")}</button>
      {problem && <p role="alert">{problem}</p>}
      <small>{t("scene.guestNote")}</small>
    </form>
  );
}

interface SetbackProps {
  text: string;
  action: string;
  onAction(): void;
  children?: ComponentChildren;
}

export function Setback({ text, action, onAction, children }: SetbackProps) {
  return (
    <div class="choices" ref={focusButton}>
      <p role="alert">{text}</p>
      <Button onPress={onAction}>{action}</Button>
      {children}
    </div>
  );
}
