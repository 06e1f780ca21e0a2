import { PET_KINDS } from "../../../../shared/rules/kinds.ts";
import { roomsOnly } from "../overview/status.ts";
import { Heading } from "../parts/controls.tsx";
import { Editing } from "./editing.tsx";
import { Field, Fields } from "./fields.tsx";

const MODULES = { collector: "Collector pets", combat: "Combat pets", mount: "Mounts", companion: "Companions" };
const FEATURES = {
  enableTrading: "Trading",
  enableTransfers: "Transfers",
  mobDrops: "Mob drops",
  returnLostPets: "Mail back despawned pets",
  allowGuests: "Guests",
};
const SURVIVAL_ONLY = ["returnLostPets", "allowGuests", "useDamageSystem"];

export function Switches() {
  const applies = (key: string) => !(roomsOnly.value && SURVIVAL_ONLY.includes(key));
  return (
    <>
      <Heading title="Switches" lead="Turn parts of the game on or off. Nobody loses a pet or an item by it." />
      <Editing editor="switches">
        {([draft], schema) =>
          draft && (
            <div class="stack">
              <section class="card">
                <h2>
                  Modules <span class="help">{schema.properties?.modules?.description}</span>
                </h2>
                <div class="fields">
                  {PET_KINDS.map((kind) => (
                    <Field key={kind} draft={draft} path={["modules", kind]} label={MODULES[kind]} />
                  ))}
                </div>
              </section>
              <section class="card">
                <h2>Features</h2>
                <div class="fields">
                  {Object.entries(FEATURES)
                    .filter(([key]) => applies(key))
                    .map(([key, label]) => (
                      <Field key={key} draft={draft} path={[key]} label={label} />
                    ))}
                </div>
              </section>
              <section class="card">
                <h2>
                  Combat rules <span class="help">{schema.properties?.combatBalance?.description}</span>
                </h2>
                <Fields
                  draft={draft}
                  under={["combatBalance"]}
                  keys={Object.keys(schema.properties?.combatBalance?.properties ?? {}).filter(applies)}
                />
              </section>
              <section class="card">
                <Field draft={draft} path={["variants"]} />
              </section>
            </div>
          )
        }
      </Editing>
    </>
  );
}
