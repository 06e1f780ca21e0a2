import { catalog } from "../api.ts";

export const ITEM_LIST = "item-ids";

/** Suggestions for every field on the page that takes an item's id. */
export function ItemList() {
  return (
    <datalist id={ITEM_LIST}>
      {catalog.value?.items.map(({ id, name }) => (
        <option key={id} value={id} label={name} />
      ))}
    </datalist>
  );
}
