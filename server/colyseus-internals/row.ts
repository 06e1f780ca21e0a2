// Entities' public fields, rounded as the wire rounds them, with a record of which have changed.
import type { Schema } from "@colyseus/schema";

const WIRE_TYPES = ["float32", "uint8", "uint16", "boolean", "string", "angle"] as const;
export type WireType = (typeof WIRE_TYPES)[number];

const ANGLE_STEPS = 65_536;
/** A set of fields is a bit mask, which must stay a small integer. */
export const MAX_FIELDS = 30;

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

/**
 * The fields of many entities, a row for each, side by side in memory: the processor fetches them ahead of a loop over
 * the rows, as it cannot fetch objects. Every number on the wire fits a float32. One that is NaN has never had a value,
 * and is not sent.
 */
export class Rows {
  numbers = new Float32Array(0);
  readonly texts: string[] = [];
  /** The most fields in a row. */
  readonly width: number;
  /** The mask of the fields that have changed since the row was opened. */
  changed = 0;
  #start = 0;

  constructor(width: number) {
    this.width = width;
  }

  /** Makes a row ready for a new entity. Rows are first used in order. */
  clear(row: number): void {
    const [start, end] = [row * this.width, (row + 1) * this.width];
    if (end > this.numbers.length) {
      const numbers = new Float32Array(2 * end);
      numbers.set(this.numbers);
      this.numbers = numbers;
    }
    this.numbers.fill(Number.NaN, start, end);
    for (let at = start; at < end; at++) this.texts[at] = "";
  }

  /** Chooses the row that the setters write to. */
  open(row: number): this {
    this.#start = row * this.width;
    this.changed = 0;
    return this;
  }

  whole(field: number, value: number): void {
    if (this.numbers[this.#start + field] === value) return;
    this.numbers[this.#start + field] = value;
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
    if (this.texts[this.#start + field] === value) return;
    this.texts[this.#start + field] = value;
    this.changed |= 1 << field;
  }

  /** As a client reads it. */
  value(row: number, { types }: Layout, field: number): number | string | boolean | undefined {
    const type = types[field];
    const number = this.numbers[row * this.width + field] as number;
    if (type === "string") return this.texts[row * this.width + field];
    if (Number.isNaN(number)) return undefined;
    if (type === "angle") return (number / ANGLE_STEPS) * 2 * Math.PI;
    return type === "boolean" ? number === 1 : number;
  }
}
