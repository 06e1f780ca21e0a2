import { fetchCatalog, join, signInAsGuest } from "../index.ts";
import "./page.css";
import { SERVER_URL } from "./server-url.ts";
import { mountUi } from "./ui/index.tsx";

const token = localStorage.getItem("menagerie.token") ?? (await signInAsGuest(SERVER_URL, "Guest")).token;
const world = new URLSearchParams(location.search).get("world") ?? undefined;
const [catalog, game] = await Promise.all([fetchCatalog(SERVER_URL), join(SERVER_URL, token, { world })]);
const ui = mountUi(document.getElementById("ui") as HTMLElement, { game, catalog });
Object.assign(window, { menagerie: { game, catalog, ui } });
