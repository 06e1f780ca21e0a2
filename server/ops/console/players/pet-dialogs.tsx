import { useSignal } from "@preact/signals";
import type { PetDetails } from "../../../../shared/protocol/details.ts";
import type { PlayerListing } from "../../../../shared/protocol/operation-results.ts";
import { PET_KINDS } from "../../../../shared/rules/kinds.ts";
import { catalog, operate, speciesOf } from "../api.ts";
import { formatTime, words } from "../format.ts";
import { Labelled } from "../parts/controls.tsx";
import { ask } from "../parts/dialog.tsx";
import { report } from "../parts/notices.tsx";
import { StatSlots, statsIn } from "./stats.tsx";

export function askToCreatePet({ id: player, name }: PlayerListing): Promise<void> {
  return ask({
    title: `Create a pet for ${name}`,
    body: <NewPet />,
    confirm: {
      label: "Create",
      run(typed) {
        const stats = statsIn(typed);
        const pet = { species: typed.species ?? "", level: Number(typed.level) };
        return operate("givePet", { player, ...pet, stats: stats.length > 0 ? stats : undefined });
      },
    },
  });
}

function NewPet() {
  const chosen = useSignal("");
  const species = speciesOf(chosen.value);
  return (
    <>
      <Labelled label="Species">
        {(ids) => (
          <select
            {...ids}
            name="species"
            required
            onChange={({ currentTarget }) => (chosen.value = currentTarget.value)}
          >
            <option value="">Choose…</option>
            {PET_KINDS.map((kind) => (
              <optgroup key={kind} label={words(kind)}>
                {catalog.value?.species
                  .filter((each) => each.kind === kind)
                  .map(({ id, name, rarity }) => (
                    <option key={id} value={id}>
                      {name} ({rarity})
                    </option>
                  ))}
              </optgroup>
            ))}
          </select>
        )}
      </Labelled>
      <Level level={1} maxLevel={species?.maxLevel} />
      {species && <StatSlots key={species.id} species={species.id} levels={species.statUnlockLevels} />}
    </>
  );
}

function Level({ level, maxLevel }: { level: number; maxLevel: number | undefined }) {
  return (
    <Labelled label="Level" help={maxLevel ? `From 1 to ${maxLevel}` : undefined}>
      {(ids) => <input {...ids} name="level" type="number" min={1} max={maxLevel} defaultValue={level} required />}
    </Labelled>
  );
}

export function askForLevel({ id: petId, name, level, species }: PetDetails): Promise<void> {
  const maxLevel = speciesOf(species)?.maxLevel;
  return ask({
    title: `Set ${name}'s level`,
    body: <Level {...{ level, maxLevel }} />,
    confirm: { label: "Set level", run: (typed) => operate("setLevel", { petId, level: Number(typed.level) }) },
  });
}

export function askForXp({ id: petId, name }: PetDetails): Promise<void> {
  return ask({
    title: `Change ${name}'s XP`,
    body: (
      <>
        <Labelled label="Change">
          {(ids) => (
            <select {...ids} name="how">
              <option value="add">Add, and level up as far as it reaches</option>
              <option value="set">Set the progress within this level</option>
            </select>
          )}
        </Labelled>
        <Labelled label="XP">
          {(ids) => <input {...ids} name="xp" type="number" min={0} step="any" required />}
        </Labelled>
      </>
    ),
    confirm: {
      label: "Change XP",
      run: ({ how, xp }) =>
        how === "add" ? operate("addXp", { petId, amount: Number(xp) }) : operate("setXp", { petId, xp: Number(xp) }),
    },
  });
}

export function askToMaxOut({ id: petId, name, level, maxLevel }: PetDetails): Promise<void> {
  return ask({
    title: `Max out ${name}`,
    body: <p>{`It goes from level ${level} to ${maxLevel}, and every stat unlocks.`}</p>,
    confirm: { label: "Max out", run: () => operate("maxOut", { petId }) },
  });
}

export function askToReroll({ id: petId, name }: PetDetails): Promise<void> {
  return ask({
    title: `Reroll ${name}`,
    body: <p>Its unlocked stats get new types and values. No scroll is used.</p>,
    confirm: { label: "Reroll", run: () => operate("rerollPet", { petId }) },
  });
}

export function askToRestore(owner: PlayerListing, { id: pet, name }: PetDetails): Promise<void> {
  return ask({
    title: `Replace ${name}'s item`,
    body: (
      <p>{owner.name} gets a new one. The pet keeps its level, stats and name, and every older copy stops working.</p>
    ),
    confirm: { label: "Replace the item", run: () => operate("restorePet", { player: owner.id, pet }) },
  });
}

export function askToRemove(owner: PlayerListing, { id: petId, name, level }: PetDetails): Promise<void> {
  return ask({
    title: `Remove ${name} for good`,
    body: (
      <label class="row">
        <input type="checkbox" required /> {`${owner.name} loses this level ${level} pet. It cannot be undone.`}
      </label>
    ),
    confirm: { label: "Remove for good", danger: true, run: () => operate("removePet", { petId }) },
  });
}

export async function showHistory({ id: petId, name }: Pick<PetDetails, "id" | "name">): Promise<void> {
  const result = await operate("petHistory", { petId });
  if (!result.ok) return report(result);
  return ask({
    title: `${name}'s history`,
    body: (
      <table>
        <thead>
          <tr>
            <th>When</th>
            <th>What</th>
            <th>By</th>
            <th>Owner</th>
          </tr>
        </thead>
        <tbody>
          {result.data.history.map(({ at, event, detail, actor, owner }, index) => (
            <tr key={index}>
              <td class="quiet nowrap">{formatTime(at)}</td>
              <td>
                {words(event)} <span class="quiet">{detail}</span>
              </td>
              <td>{actor}</td>
              <td>{owner}</td>
            </tr>
          ))}
        </tbody>
      </table>
    ),
  });
}
