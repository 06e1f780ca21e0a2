// The map and its geometry, for the server and the page alike. Positions are in pixels, and y grows downward.
export const TILE = 32;
export const EGG_PRICE = 10;

/** "#" is a wall, "@" the entrance, "$" a coin, "s" a slime's lair and "b" a bat's. */
export const ROWS = [
  "########################",
  "#.......#.......#......#",
  "#.$...$.#..s....#..b.$.#",
  "#.......#.......#......#",
  "#...............#..##..#",
  "#...@..............##..#",
  "#..........##..........#",
  "#.......#..##...#...s..#",
  "#.$...$.#.......#......#",
  "#.......#.$...s.####..##",
  "###..####.......#......#",
  "#.......###..####..$...#",
  "#.$..................b.#",
  "#.....$.........#......#",
  "########################",
];

export interface Point {
  x: number;
  y: number;
}

export function isWall({ x, y }: Point): boolean {
  return (ROWS[Math.floor(y / TILE)]?.[Math.floor(x / TILE)] ?? "#") === "#";
}

/** The middle of each tile that has this mark. */
export function marked(mark: string): Point[] {
  return ROWS.flatMap((row, y) =>
    [...row].flatMap((each, x) => (each === mark ? [{ x: (x + 0.5) * TILE, y: (y + 0.5) * TILE }] : [])),
  );
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** The things within the radius, each with its key. */
export function near<T extends Point>(things: Iterable<[string, T]>, at: Point, radius: number): [string, T][] {
  return [...things].filter(([, thing]) => distance(thing, at) <= radius);
}

/** Moves a body in a direction, and along any wall that it meets. */
export function slide(body: Point, direction: Point, pixels: number): void {
  const length = Math.hypot(direction.x, direction.y);
  if (length === 0) return;
  const fits = (x: number, y: number) =>
    [-9, 9].every((dx) => [-9, 9].every((dy) => !isWall({ x: x + dx, y: y + dy })));
  const [x, y] = [body.x + (direction.x / length) * pixels, body.y + (direction.y / length) * pixels];
  if (fits(x, body.y)) body.x = x;
  if (fits(body.x, y)) body.y = y;
}
