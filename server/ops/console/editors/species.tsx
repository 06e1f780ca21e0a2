import { useSignal } from "@preact/signals";
import { ok, refuse } from "../../../../shared/protocol/results.ts";
import { PET_KINDS, type PetKind } from "../../../../shared/rules/kinds.ts";
import { SCRIPT_SPELLINGS } from "../../editing/overruled.ts";
import { speciesOf } from "../api.ts";
import { words } from "../format.ts";
import { Action, Heading, Labelled } from "../parts/controls.tsx";
import { ask } from "../parts/dialog.tsx";
import { type Choice, NotFound, opened, Picker } from "../parts/picker.tsx";
import { Portrait, Swatch } from "../parts/portrait.tsx";
import { linkTo } from "../route.ts";
import { addDraft, type Draft, draftsOf } from "./draft.ts";
import { Editing } from "./editing.tsx";
import { Field } from "./fields.tsx";
import { type Schema, schemaAt } from "./schema.ts";
import { valueAt } from "./values.ts";

/**
 * Any part can be given to any kind; `openFor` only says whom it usually concerns. Of the schema's other keys,
 * each that holds a map or a list is a part by itself, and the rest go last.
 */
const PARTS: { title: string; openFor: readonly PetKind[]; keys: string }[] = [
  { title: "Identity", openFor: PET_KINDS, keys: "displayName rarity maxLevel binding description" },
  { title: "Perks and bonuses", openFor: PET_KINDS, keys: "perks bonuses" },
  {
    title: "Size and nameplate",
    openFor: PET_KINDS,
    keys: "defaultScale scalePerLevel showNameplate showLevelInNameplate",
  },
  {
    title: "Combat",
    openFor: ["combat"],
    keys: `baseDamage damagePerLevel attackType attacksMobs attackRange attackCooldownSeconds aggroRange leashRange
      baseHealth healthPerLevel deathCooldown animationDuration`,
  },
  { title: "Abilities", openFor: [], keys: "abilities" },
  { title: "Skills, evolution and bond", openFor: [], keys: "skillTree evolutions favouriteFoods bondBonuses" },
  {
    title: "Movement",
    openFor: ["collector", "mount"],
    keys: "speed followOffset pickupRadius rideSpeed rideJump glides flies climbSpeed flightCeiling flightStamina",
  },
  {
    title: "Levels",
    openFor: [],
    keys: "progression baseXpPerLevel xpScaleFactor costPerLevel xpPerHit statPool xpSources exp upgrades.message",
  },
  { title: "Look", openFor: [], keys: "entityType look" },
  { title: "Scripted actions", openFor: [], keys: "actions.default actions.boosters booster-identifier variables" },
  { title: "Item and tags", openFor: [], keys: "item-info itemId formerItemIds section tags" },
];

export function Species({ subject }: { subject: string }) {
  return (
    <Editing editor="species">
      {(drafts, schema) => {
        const open = opened(drafts, subject);
        return (
          <>
            <Heading title="Species" lead="A saved change reaches the pets that are out at once.">
              <Action run={() => askForSpecies(schema)}>New species…</Action>
            </Heading>
            <div class="split">
              <Picker page="species" prompt="Find a species or kind" choices={drafts.map(choiceOf)} open={open?.id} />
              {open ? <SpeciesForm key={open.id} draft={open} /> : <NotFound what="species" name={subject} />}
            </div>
          </>
        );
      }}
    </Editing>
  );
}

function choiceOf({ id, isChanged }: Draft): Choice {
  const { name = id, look } = speciesOf(id) ?? {};
  const title = (
    <>
      <Swatch color={look?.colors[0]} /> {name}
    </>
  );
  return { id, title, note: isChanged ? "unsaved" : id.slice(0, id.indexOf("/")), keywords: `${id} ${name}` };
}

function SpeciesForm({ draft }: { draft: Draft }) {
  const species = speciesOf(draft.id);
  const parts = PARTS.map((part) => ({ ...part, paths: part.keys.split(/\s+/).map((key) => key.split(".")) }));
  const placed = ["code", ...parts.flatMap(({ paths }) => paths.map(([key]) => key))];
  const rest = Object.keys(draft.schema.properties ?? {}).flatMap((key) => (placed.includes(key) ? [] : [[key]]));
  const isOwnPart = (path: string[]) => ["object", "array"].includes(String(schemaAt(draft.schema, path).type));
  const others = [
    ...rest.filter(isOwnPart).map((path) => ({ title: words(path.join()), openFor: [], paths: [path] })),
    { title: "Everything else", openFor: [], paths: rest.filter((path) => !isOwnPart(path)) },
  ];
  const hasScript = (paths: string[][]) => paths[0]?.[0] === "actions" && "actions" in draft.entry.value.values;
  return (
    <div class="stack">
      <section class="card subject">
        <Portrait look={species?.look} />
        <div>
          <h2>
            {species?.name ?? draft.id} {species && <span class={`badge ${species.rarity}`}>{species.rarity}</span>}
          </h2>
          <p class="quiet">{draft.isNew ? "Not saved yet" : <code>{draft.entry.value.file}</code>}</p>
          <p class="quiet">{species?.howToGet.slice(0, 2).join(" · ") || "Players have no way to find it."}</p>
        </div>
      </section>
      {[...parts, ...others].map(({ title, openFor, paths }) => (
        <details key={title} class="card" open={hasScript(paths) || openFor.some((kind) => draft.id.startsWith(kind))}>
          <summary>{title}</summary>
          <div class="fields">
            {paths.map((path) => (
              <SpeciesField key={path.join()} draft={draft} path={path} />
            ))}
          </div>
        </details>
      ))}
    </div>
  );
}

/** A fact that a file can spell in two ways has one control, for the spelling that counts. */
function SpeciesField({ draft, path }: { draft: Draft; path: string[] }) {
  const key = path.join(".");
  const other = SCRIPT_SPELLINGS[key];
  const wasSeen = useSignal(false);
  if (!other) return <Field draft={draft} path={path} />;
  const isWritten = [draft.entry.value.values, draft.values.value].some((all) => valueAt(all, other) !== undefined);
  // It must not turn into the other control while it is being retyped, and so is empty.
  if (isWritten || wasSeen.value) {
    const help = key === "maxLevel" ? "Default: from rarityMaxLevels" : undefined;
    return (
      <div onFocusIn={() => (wasSeen.value = true)}>
        <Field draft={draft} path={other} label={words(key)} fallback={draft.get(path)} help={help} />
      </div>
    );
  }
  const toFormula = () => draft.set(other, `${draft.get(path) ?? schemaAt(draft.schema, path).default} * %level%`);
  return (
    <div>
      <Field draft={draft} path={path} />
      {key === "costPerLevel" && (
        <Action class="small" run={toFormula}>
          Use a formula
        </Action>
      )}
    </div>
  );
}

function askForSpecies(schema: Schema): Promise<void> {
  return ask({
    title: "New species",
    body: (
      <>
        <Labelled label="Kind">
          {(ids) => (
            <select {...ids} name="kind">
              {PET_KINDS.map((kind) => (
                <option key={kind} value={kind}>
                  {words(kind)}
                </option>
              ))}
            </select>
          )}
        </Labelled>
        <Labelled label="Short name" help="Letters, digits and underscores. It names the file, and cannot change later">
          {(ids) => <input {...ids} name="name" required pattern="[A-Za-z0-9]\w{0,47}" placeholder="ember_pup" />}
        </Labelled>
      </>
    ),
    confirm: {
      label: "Start editing",
      async run({ kind, name }) {
        const id = `${kind}/${name}`.toLowerCase();
        if (draftsOf("species").some((draft) => draft.id === id))
          return refuse("invalid_request", `${id} exists already.`);
        addDraft("species", schema, id);
        location.assign(linkTo("species", id));
        return ok(`${id} will exist once you save it.`);
      },
    },
  });
}
