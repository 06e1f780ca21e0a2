import { useSignal } from "@preact/signals";
import type { Catalog } from "../../../index.ts";
import { t } from "../../messages.ts";
import { Action } from "../parts/action.tsx";
import { Search } from "../parts/search.tsx";
import { Window } from "../parts/window.tsx";
import { useSession } from "../session.ts";
import { progress, rarityOfQuality } from "../wording.ts";
import { ItemIcon } from "./item-icon.tsx";
import { stackName } from "./slot.tsx";

type Recipe = Catalog["recipes"][number];

/** The most that one request may ask for. */
const MAX_TIMES = 64;

export function Crafting() {
  const { catalog, carried, itemName } = useSession();
  const query = useSignal("");
  const timesFor = ({ ingredients }: Recipe) =>
    Math.min(MAX_TIMES, ...Object.entries(ingredients).map(([id, needed]) => Math.floor(carried(id) / needed)));
  // As of opening: a list that sorted itself after each craft would put another recipe under the pointer.
  const first = useSignal(catalog.value.recipes.filter((each) => timesFor(each) > 0).map(({ id }) => id)).value;
  const listed = catalog.value.recipes
    .filter(({ itemId }) => itemName(itemId).toLowerCase().includes(query.value.trim().toLowerCase()))
    .sort((a, b) => Number(first.includes(b.id)) - Number(first.includes(a.id)));

  const tools = <Search query={query} />;
  return (
    <Window title={t("ui.window.crafting")} size="medium" tools={tools}>
      <ul class="goods recipes">
        {listed.map((recipe) => (
          <RecipeRow key={recipe.id} recipe={recipe} times={timesFor(recipe)} />
        ))}
        {listed.length === 0 && <li class="empty">{t("ui.nothingFound")}</li>}
      </ul>
    </Window>
  );
}

function RecipeRow({ recipe, times }: { recipe: Recipe; times: number }) {
  const session = useSession();
  const { game, ask, carried, itemName, items, feed } = session;
  const name = stackName(session, recipe);
  async function craft(count: number) {
    const answer = await ask(game.craft({ recipe: recipe.id, times: count }));
    if (answer.ok) feed.toast(answer.text, "good");
  }
  return (
    <li class={rarityOfQuality(items.value.get(recipe.itemId)?.quality)}>
      <ItemIcon itemId={recipe.itemId} />
      <div>
        <strong class="rare-text">{name}</strong>
        <p class="needs">
          {Object.entries(recipe.ingredients).map(([id, needed]) => (
            <span key={id} class={carried(id) >= needed ? "good" : "faint"}>
              <ItemIcon itemId={id} /> {itemName(id)} {progress(carried(id), needed)}
            </span>
          ))}
        </p>
      </div>
      {times > 1 && <Action run={() => craft(times)}>{t("ui.crafting.times", { count: times })}</Action>}
      <Action
        class="primary"
        aria-label={t("ui.crafting.craftItem", { name })}
        unavailable={times === 0}
        run={() => craft(1)}
      >
        {t("ui.crafting.craft")}
      </Action>
    </li>
  );
}
