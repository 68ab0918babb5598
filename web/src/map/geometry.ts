import type { Door, GameMap, Place, Point } from "../engine/protocol";

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export const STEPS: Partial<Record<string, Point>> = { north: [0, -1], south: [0, 1], east: [1, 0], west: [-1, 0] };
export const ARROW_KEYS: Partial<Record<string, string>> = {
  ArrowUp: "north",
  ArrowDown: "south",
  ArrowRight: "east",
  ArrowLeft: "west",
};

/** How much closer the columns of a plain map stand. */
const TIGHTER = 0.84;
const CORNER = 10;

/** The engine leaves space between columns for words beside the doors. A map with no such words is drawn closer. */
export function tightened(map: GameMap): GameMap {
  const isPlain = (door: Door): boolean => door.points.length === 2 && door.labels.length === 0 && !door.lock;
  if (map.doors.length === 0 || map.areas.length > 0 || !map.doors.every(isPlain)) return map;
  const shifts = new Map(map.places.map(({ name, centre }) => [name, Math.round(centre[0] * (TIGHTER - 1))]));
  const moved = ([x, y]: Point, name: string): Point => [x + (shifts.get(name) ?? 0), y];
  return {
    ...map,
    places: map.places.map((place) => ({ ...place, centre: moved(place.centre, place.name) })),
    doors: map.doors.map((door) => ({
      ...door,
      points: door.points.map((point, end) => moved(point, end ? door.to : door.from)),
    })),
  };
}

export function boundsOf({ places, doors, captions }: GameMap): Box {
  const labels = doors.flatMap((door) => (door.lock ? [door.lock, ...door.labels] : door.labels));
  const corners = [...places, ...labels, ...captions].flatMap(({ centre: [x, y], size: [width, height] }): Point[] => [
    [x - width / 2, y - height / 2],
    [x + width / 2, y + height / 2],
  ]);
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of corners.concat(doors.flatMap((door) => door.points))) {
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  }
  return { left, top, width: right - left, height: bottom - top };
}

/** The style of something that is centred on a point of the map. */
export function placed([x, y]: Point, [width, height]: Point): Record<string, string> {
  return { translate: `${x - width / 2}px ${y - height / 2}px`, width: `${width}px`, height: `${height}px` };
}

/** The point `distance` beyond the middle of one wall. */
export function beside({ centre, size }: Place, [east, south]: Point, distance: number): Point {
  return [centre[0] + east * (size[0] / 2 + distance), centre[1] + south * (size[1] / 2 + distance)];
}

/** The closest place that lies in a direction. One that is straight ahead is preferred. */
export function nextPlace(places: readonly Place[], { centre: from }: Place, [east, south]: Point): Place | undefined {
  let best: [number, Place | undefined] = [Infinity, undefined];
  for (const place of places) {
    const [x, y] = [place.centre[0] - from[0], place.centre[1] - from[1]];
    const [ahead, aside] = [x * east + y * south, Math.abs(x * south + y * east)];
    if (ahead > 0 && ahead + 4 * aside < best[0]) best = [ahead + 4 * aside, place];
  }
  return best[1];
}

function toward([x, y]: Point, to: Point, distance: number): Point {
  const length = Math.hypot(to[0] - x, to[1] - y) || 1;
  const share = Math.min(distance, length / 2) / length;
  return [x + (to[0] - x) * share, y + (to[1] - y) * share];
}

/** An SVG path through the points, with round corners. */
export function pathThrough(points: readonly Point[]): string {
  const part = (point: Point, index: number): string => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before || !after) return `${before ? "L" : "M"}${point.join()}`;
    return `L${toward(point, before, CORNER).join()}Q${point.join()} ${toward(point, after, CORNER).join()}`;
  };
  return points.map(part).join("");
}

export function arrowhead(points: readonly Point[]): string {
  const [[x, y] = [0, 0], from = [0, 0]] = points.slice(-2).toReversed();
  const angle = Math.atan2(from[1] - y, from[0] - x);
  const barb = (turn: number): string => `${x + 15 * Math.cos(angle + turn)},${y + 15 * Math.sin(angle + turn)}`;
  return `M${x},${y}L${barb(0.5)}L${barb(-0.5)}Z`;
}
