// The open windows, each over the one that it was opened from.

import { MysteryEgg } from "./finding/mystery-egg.tsx";
import { ConfirmEvolution } from "./growth/evolution.tsx";
import { PetWindow } from "./growth/pet-window.tsx";
import { ResetSkills } from "./growth/skills.tsx";
import { HudSettings } from "./hud/hud-settings.tsx";
import { Chest } from "./items/chest.tsx";
import { Crafting } from "./items/crafting.tsx";
import { ConfirmDrop } from "./items/drop.tsx";
import { Inventory } from "./items/inventory.tsx";
import { Trade } from "./items/trade.tsx";
import { Trader } from "./items/trader.tsx";
import { PageContext } from "./parts/window.tsx";
import { Backpack } from "./pets/backpack.tsx";
import { Breeding } from "./pets/breeding.tsx";
import { Collection } from "./pets/collection.tsx";
import { Compendium } from "./pets/compendium.tsx";
import { Delete, History, Rename, Transfer } from "./pets/dialogs.tsx";
import { Filter } from "./pets/filter.tsx";
import { Rankings } from "./pets/rankings.tsx";
import { Scroll } from "./pets/scroll.tsx";
import { type Page, useSession } from "./session.ts";
import { ConsoleLink, LanguagePicker } from "./settings.tsx";

const PLAIN = {
  collection: Collection,
  inventory: Inventory,
  crafting: Crafting,
  trade: Trade,
  rankings: Rankings,
  hud: HudSettings,
  language: LanguagePicker,
  console: ConsoleLink,
};
const OF_A_PET = {
  filter: Filter,
  backpack: Backpack,
  breed: Breeding,
  rename: Rename,
  transfer: Transfer,
  history: History,
  delete: Delete,
  resetSkills: ResetSkills,
};

export function Pages() {
  const pages = useSession().pages.value;
  return pages.map((page) => (
    <div key={page} class={`scrim scrim-${page.name}`} inert={page !== pages.at(-1)}>
      <PageContext.Provider value={page}>
        <Content page={page} />
      </PageContext.Provider>
    </div>
  ));
}

function Content({ page }: { page: Page }) {
  const { me } = useSession();
  if ("petId" in page) {
    const pet = me.pets.value.get(page.petId);
    if (!pet) return null;
    if (page.name === "scroll") return <Scroll pet={pet} scroll={page.scroll} />;
    if (page.name === "pet") return <PetWindow pet={pet} tab={page.tab} />;
    if (page.name === "evolve") return <ConfirmEvolution pet={pet} into={page.into} />;
    const Dialog = OF_A_PET[page.name];
    return <Dialog pet={pet} />;
  }
  if (page.name === "compendium") return <Compendium {...page} />;
  if (page.name === "mysteryEgg") return <MysteryEgg {...page} />;
  if (page.name === "drop") return <ConfirmDrop {...page} />;
  if (page.name === "chest") return <Chest {...page} />;
  if (page.name === "trader") return <Trader {...page} />;
  const Plain = PLAIN[page.name];
  return <Plain />;
}
