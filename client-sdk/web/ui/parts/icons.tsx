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
  hud: "M4 7h9m4 0h3M15 4v6M4 17h3m4 0h9M9 14v6",
  language: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
  damage: "M20 4h-4L7 14l3 3L20 8zM5 12l7 7M8 16l-4 4",
  maxHealth: "M12 20l-7.5-8a4.5 4.5 0 0 1 7.5-5 4.5 4.5 0 0 1 7.5 5z",
  armor: "M12 3l8 3c0 7-2 12-8 15-6-3-8-8-8-15z",
  glider: "M12 5l10 13-10-4-10 4zv9",
  chat: "M4 5h16v11H10l-4 4v-4H4z",
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
