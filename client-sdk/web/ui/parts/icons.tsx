// Line icons on a grid of 24. They are decoration: whatever holds one has a label of its own.
const PATHS = {
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l4 4L19 7",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  dice: "M7 3h10a4 4 0 0 1 4 4v10a4 4 0 0 1-4 4H7a4 4 0 0 1-4-4V7a4 4 0 0 1 4-4zM8 8h.5v.5H8zM15.5 8h.5v.5h-.5zM11.75 11.75h.5v.5h-.5zM8 15.5h.5v.5H8zM15.5 15.5h.5v.5h-.5z",
  compendium: "M12 6C10 4.5 7 4 3 4v14c4 0 7 .5 9 2 2-1.5 5-2 9-2V4c-4 0-7 .5-9 2zv14",
  collection: "M12 3l2.7 5.8 6.3.8-4.6 4.3 1.2 6.3-5.6-3.1-5.6 3.1 1.2-6.3L3 9.6l6.3-.8z",
  inventory: "M5 11a4 4 0 0 1 4-4h6a4 4 0 0 1 4 4v10H5zM9 7V4h6v3M5 13h14M12 13v3",
  crafting: "M13 3l8 8-3 3-8-8zM13 9L3 19l2 2 10-10",
  trade: "M4 8h16l-4-4M20 16H4l4 4",
  rankings: "M9 20V5h6v15M3 20v-9h6M15 14h6v6H3",
  hud: "M4 7h9m4 0h3M15 4v6M4 17h3m4 0h9M9 14v6",
  language: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
  damage: "M20 4h-4L7 14l3 3L20 8zM5 12l7 7M8 16l-4 4",
  maxHealth: "M12 20l-7.5-8a4.5 4.5 0 0 1 7.5-5 4.5 4.5 0 0 1 7.5 5z",
  armor: "M12 3l8 3c0 7-2 12-8 15-6-3-8-8-8-15z",
  glider: "M12 5l10 13-10-4-10 4zv9",
  chat: "M4 5h16v11H10l-4 4v-4H4z",
  repeat: "M20 11a8 8 0 0 0-14-4L4 9V4m0 5h5M4 13a8 8 0 0 0 14 4l2-2v5m0-5h-5",
  target: "M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM12 2v6m0 8v6M2 12h6m8 0h6",
  drop: "M12 3c4 5 6 8 6 12a6 6 0 0 1-12 0c0-4 2-7 6-12z",
  speed: "M5 6l6 6-6 6M13 6l6 6-6 6",
  magnet: "M5 4h4v9a3 3 0 0 0 6 0V4h4v9a7 7 0 0 1-14 0zM5 8h4m6 0h4",
  // The shapes of a cast.
  burst: "M12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM12 2v3m0 14v3M2 12h3m14 0h3M5 5l2 2m10 10 2 2M5 19l2-2M17 7l2-2",
  bolt: "M13 2L5 14h6l-1 8 9-13h-6z",
  aura: "M4 16c-4 6 20 6 16 0M12 16V4M9 7l3-3 3 3M6 12V9m12 3V9",
  // Moods, as faces.
  happy: "M8 8v1.5M16 8v1.5M7 14c2 5 8 5 10 0z",
  content: "M8 8v2M16 8v2M8 15c2 2 6 2 8 0",
  sulky: "M6.5 9.5h3m5 0h3M8 17c2-2.5 6-2.5 8 0",
  hungry: "M8 8v1.5M16 8v1.5M12 13.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  starving: "M6.5 7l3 2-3 2M17.5 7l-3 2 3 2M8 18c1-5 7-5 8 0z",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
