// An entity's public fields, rounded as the wire rounds them, with a record of which have changed.
import type { Schema } from "@colyseus/schema";

const WIRE_TYPES = ["float32", "uint8", "uint16", "boolean", "string", "angle"] as const;
export type WireType = (typeof WIRE_TYPES)[number];

const ANGLE_STEPS = 65_536;
/** A set of fields is a bit mask, which must stay a small integer. */
const MAX_FIELDS = 30;

interface Declared {
  name: string;
  type: string | { quantized?: { min: number; max: number; span: number; wrap: boolean } };
}

/** The fields of a flat schema, in wire order. */
export interface Layout {
  readonly create: () => Schema;
  readonly names: readonly string[];
  readonly types: readonly WireType[];
  /** The mask of every field. */
  readonly all: number;
}

function declaredFields(type: object): Declared[] {
  const { metadata } = Symbol as unknown as { metadata: symbol };
  return Object.values(Reflect.get(type, metadata) as Record<number, Declared>);
}

/** Each field's index on the wire, by name. */
export function indexesOf<S extends Schema>(type: new () => S): Record<Exclude<keyof S, keyof Schema>, number> {
  const entries = declaredFields(type).map(({ name }, index) => [name, index]);
  return Object.fromEntries(entries);
}

/** Throws for a schema that the direct encoder cannot write, so that a new kind of field fails at start-up. */
export function layoutOf(type: new () => Schema): Layout {
  const fields = declaredFields(type);
  if (fields.length > MAX_FIELDS) throw new Error(`${type.name} has more than ${MAX_FIELDS} fields.`);
  const types = fields.map(({ name, type: declared }) => {
    const steps = typeof declared === "string" ? undefined : declared.quantized;
    const isAngle = steps?.wrap && steps.span === ANGLE_STEPS && steps.min === 0 && steps.max === 2 * Math.PI;
    const known = WIRE_TYPES.find((wire) => wire === (isAngle ? "angle" : declared));
    if (!known) throw new Error(`${type.name}.${name} must be one of: ${WIRE_TYPES.join(", ")}.`);
    return known;
  });
  return { create: () => new type(), names: fields.map(({ name }) => name), types, all: 2 ** fields.length - 1 };
}

export class Row {
  readonly layout: Layout;
  /** Both are by field index. They are apart so that the numbers are stored unboxed. */
  readonly numbers: number[];
  readonly texts: string[];
  /** The mask of the fields that this tick changed. */
  changed = 0;
  /** The mask of the fields that have never had a value, and so are not sent. */
  unset = 0;
  /** Whatever the mirror worked its costlier fields out from. */
  basis: unknown;

  constructor(layout: Layout) {
    this.layout = layout;
    this.numbers = layout.types.map(() => Number.NaN);
    this.texts = layout.types.map(() => "");
  }

  whole(field: number, value: number): void {
    if (this.numbers[field] === value) return;
    this.numbers[field] = value;
    this.changed |= 1 << field;
  }

  float(field: number, value: number): void {
    this.whole(field, Math.fround(value));
  }

  flag(field: number, value: boolean): void {
    this.whole(field, value ? 1 : 0);
  }

  angle(field: number, radians: number): void {
    this.whole(field, Math.round(radians * (ANGLE_STEPS / (2 * Math.PI))) & (ANGLE_STEPS - 1));
  }

  text(field: number, value: string): void {
    if (this.texts[field] === value) return;
    this.texts[field] = value;
    this.changed |= 1 << field;
  }

  /** As a client reads it. */
  value(field: number): number | string | boolean | undefined {
    if (this.unset & (1 << field)) return undefined;
    const type = this.layout.types[field];
    const number = this.numbers[field] ?? 0;
    if (type === "string") return this.texts[field];
    if (type === "angle") return (number / ANGLE_STEPS) * 2 * Math.PI;
    return type === "boolean" ? number === 1 : number;
  }
}
