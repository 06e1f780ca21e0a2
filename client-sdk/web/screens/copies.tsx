// Which copy of a world the player is in, and the fields that lead to another copy or to a friend.
import type { ComponentChildren } from "preact";
import type { Catalog, CopyOrInstance, Destination, Game } from "../../index.ts";
import { t } from "../messages.ts";

/** From an address such as `/?world=overworld&copy=2` or `/?friend=Ana`. The server checks the values. */
export function destinationIn(address: URLSearchParams): Destination {
  const [world, copy, friend, instance] = ["world", "copy", "friend", "instance"].map(
    (name) => address.get(name) ?? undefined,
  );
  return { world, copy: copy ? Number(copy) || 0 : undefined, friend, instance };
}

type Place = CopyOrInstance & { world: string };

export function placeOf({ world, copy, instance }: Game): Place {
  return { world, copy, instance };
}

function copiesOf({ world }: Place, { worlds }: Catalog): number {
  return worlds.find(({ id }) => id === world)?.maxCopies ?? 1;
}

/** Undefined in a world that has only one copy. */
export function copyLabel(place: Place, catalog: Catalog): string | undefined {
  const { copy = 1, instance } = place;
  if (instance) return t("scene.instance");
  return copy > 1 || copiesOf(place, catalog) > 1 ? t("scene.copy", { copy }) : undefined;
}

export function CopyFields({ place, catalog, go }: { place: Place; catalog: Catalog; go(to: Destination): void }) {
  const copies = copiesOf(place, catalog);
  return (
    <>
      {copies > 1 && (
        <Field
          label={t("scene.copy.choose", { copies })}
          onValue={(copy) => go({ world: place.world, copy: Number(copy) })}
        >
          <input name="value" type="number" min={1} max={copies} defaultValue={place.copy} required />
        </Field>
      )}
      <Field label={t("scene.friend")} onValue={(friend) => go({ friend })}>
        <input name="value" maxLength={100} pattern=".*\S.*" autocomplete="off" required />
      </Field>
    </>
  );
}

interface FieldProps {
  label: string;
  onValue(value: string): void;
  children: ComponentChildren;
}

function Field({ label, onValue, children }: FieldProps) {
  return (
    <form
      aria-label={label}
      // What is typed here must not also walk, or open a window.
      onKeyDown={(event) => event.stopPropagation()}
      onSubmit={(event) => {
        event.preventDefault();
        onValue(String(new FormData(event.currentTarget).get("value")));
      }}
    >
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the child is its input. */}
      <label>
        {label}
        {children}
      </label>
      <button type="submit">{t("scene.go")}</button>
    </form>
  );
}
