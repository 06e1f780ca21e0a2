// The public state of a world. Field order is the wire format: add fields only at the end of a schema.
import { type SchemaType, schema, t } from "@colyseus/schema";

export const PlayerState = schema(
  {
    x: t.float32(),
    y: t.float32(),
    z: t.float32(),
    yaw: t.angle(),
    name: t.string(),
    /** A `Gait`, or "dead". */
    animation: t.string(),
    health: t.float32(),
    maxHealth: t.float32(),
    afk: t.boolean(),
    /** The key in `mounts` of what they ride; empty on foot. */
    mount: t.string(),
    /** The id of the item in their hand; empty if there is none. */
    holding: t.string(),
    vy: t.float32(),
    walkSpeed: t.float32(),
    sprintSpeed: t.float32(),
    jumpSpeed: t.float32(),
    canGlide: t.boolean(),
    /** These four are as in `Mover`, and are not sent until the player first rides a mount that flies. */
    flying: t.boolean(),
    climbSpeed: t.float32(),
    ceiling: t.float32(),
    /**
     * A decoder skips fields that it does not know by looking for the byte 255, which this count often holds. Since it
     * comes last, a decoder that stops there misreads nothing after it.
     */
    flightSteps: t.uint16(),
  },
  "PlayerState",
);
export type PlayerState = SchemaType<typeof PlayerState>;

/** The body of a pet or a mount. */
export const PetState = schema(
  {
    x: t.float32(),
    y: t.float32(),
    z: t.float32(),
    yaw: t.angle(),
    species: t.string(),
    /** A key in `players`. */
    owner: t.string(),
    name: t.string(),
    level: t.uint16(),
    /** "idle", "walk", "run" or "attack"; a mount shows its rider's `Gait`. */
    animation: t.string(),
    scale: t.float32(),
    /** The text to show above it; empty for none. */
    nameplate: t.string(),
    /** Both are 0 for a pet that cannot be hurt. */
    health: t.float32(),
    maxHealth: t.float32(),
    /** The light it casts, from 0 to 15. */
    light: t.uint8(),
    /** One of its species' `variants` in the catalog; empty for none. */
    variant: t.string(),
  },
  "PetState",
);
export type PetState = SchemaType<typeof PetState>;

export const MobState = schema(
  {
    x: t.float32(),
    y: t.float32(),
    z: t.float32(),
    yaw: t.angle(),
    type: t.string(),
    /** "idle", "walk", "run" or "attack". */
    animation: t.string(),
    health: t.float32(),
    maxHealth: t.float32(),
    invulnerable: t.boolean(),
  },
  "MobState",
);
export type MobState = SchemaType<typeof MobState>;

export const DropState = schema(
  { x: t.float32(), y: t.float32(), z: t.float32(), itemId: t.string(), quantity: t.uint16() },
  "DropState",
);
export type DropState = SchemaType<typeof DropState>;

export const WorldState = schema(
  {
    players: t.map(PlayerState).view(),
    pets: t.map(PetState).view(),
    mounts: t.map(PetState).view(),
    mobs: t.map(MobState).view(),
    drops: t.map(DropState).view(),
  },
  "WorldState",
);
export type WorldState = SchemaType<typeof WorldState>;

/** A `MoveInput` on the wire. Each one sent asks for one step. */
export const InputState = schema(
  {
    moveX: t.float32(),
    moveZ: t.float32(),
    yaw: t.float32(),
    jump: t.boolean(),
    sprint: t.boolean(),
    glide: t.boolean(),
    sneak: t.boolean(),
  },
  "InputState",
);
export type InputState = SchemaType<typeof InputState>;
