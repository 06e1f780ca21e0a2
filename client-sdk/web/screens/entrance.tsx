// Everything before the game: choosing a name, joining, and saying why that failed.
import { type ComponentChildren, render } from "preact";
import {
  type Catalog,
  fetchCatalog,
  type Game,
  join,
  MenagerieError,
  nearestLanguage,
  signInAsGuest,
} from "../../index.ts";
import { portrait } from "../art/index.ts";
import { setLanguage, t } from "../messages.ts";
import { SERVER_URL } from "../server-url.ts";
import { recall, remember } from "../storage.ts";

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

export function explain(code: string, text: string): string {
  return EXPLAINED.includes(code) ? t(`scene.failure.${code}`) : text;
}

/** Resolves once the player is in a world, however many tries that takes. */
export async function enterGame(
  root: HTMLElement,
  askedWorld: string | undefined,
): Promise<{ game: Game; catalog: Catalog }> {
  const language = nearestLanguage(...navigator.languages);
  let [world, token] = [askedWorld, takeTokenFromAddress() ?? recall("token")];
  let catalog: Catalog | undefined;
  let problem: string | undefined;
  let name = "";
  const show = (content: ComponentChildren) =>
    render(<Title catalog={token ? undefined : catalog}>{content}</Title>, root);

  for (;;) {
    try {
      show(<p role="status">{t("scene.joining")}</p>);
      [catalog] = await Promise.all([catalog ?? fetchCatalog(SERVER_URL, language), setLanguage(language)]);
      if (!token) {
        name = await new Promise<string>((resolve) =>
          show(<NameForm name={name} problem={problem} onName={resolve} />),
        );
        show(<p role="status">{t("scene.joining")}</p>);
        ({ token } = await signInAsGuest(SERVER_URL, name));
        remember("token", token);
      }
      const game = await join(SERVER_URL, token, { world, language, autoUpdate: false });
      remember("token", token);
      return { game, catalog };
    } catch (error) {
      if (!(error instanceof MenagerieError)) throw error;
      problem = explain(error.code, error.message);
      if (error.code === "bad_token") token = undefined;
      if (error.code === "unknown_world") world = undefined;
      if (catalog && !token) continue;
      await new Promise<unknown>((resolve) =>
        show(<Setback text={problem ?? ""} action={t("scene.tryAgain")} onAction={resolve} />),
      );
    }
  }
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

function Title({ catalog, children }: { catalog?: Catalog | undefined; children: ComponentChildren }) {
  const greeters = GREETERS.flatMap((id) => catalog?.species.find((species) => species.id === id) ?? []);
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

export function Setback({ text, action, onAction }: { text: string; action: string; onAction(event: Event): void }) {
  return (
    <>
      <p role="alert">{text}</p>
      <button type="button" ref={focus} onClick={onAction}>
        {action}
      </button>
    </>
  );
}
