// The buttons beside a room's free sides. A click adds a room or joins the next one, and a drag joins any room.
import { Link2, Plus } from "lucide-preact";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";

import type { Point, Room, Side } from "../engine/protocol";
import { beside, pathThrough, placed, STEPS } from "../map/geometry";
import type { Stage } from "../map/MapCanvas";
import { extend, join } from "../state/changes";
import { naming, selected } from "../state/view";
import { CARD_REACH } from "./NameCard";

/** A larger map has buttons only beside the room that is selected. */
const MOST_ROOMS = 40;
const DISTANCE = 25;
const DRAG_PIXELS = 16;

export function Handles({ rooms, places, camera }: Stage & { rooms: readonly Room[] }): JSX.Element {
  const chosen = selected.value;
  const shown = rooms.filter((room) => rooms.length <= MOST_ROOMS || room.name === chosen);
  // Two rooms that face each other would each have a button in the gap between them.
  const isOwn = (room: Room, { neighbour, direction }: Side): boolean =>
    neighbour === null || room.name === chosen || (neighbour !== chosen && ["east", "south"].includes(direction));
  const handles = shown.flatMap((room) =>
    room.sides.map((side) => {
      const [place, step] = [places.get(room.name), STEPS[side.direction]];
      if (!place || !step || side.to !== null || !isOwn(room, side)) return null;
      const axis = step[0] === 0 ? 1 : 0;
      const underCard = room.name === naming.value ? CARD_REACH[axis] / camera.zoom - place.size[axis] / 2 : 0;
      // A press on a button ends the naming of its room, and must outlast the new name.
      const [at, key] = [
        beside(place, step, Math.max(DISTANCE, underCard + 16)),
        `${side.direction} ${rooms.indexOf(room)}`,
      ];
      return (
        <Handle key={key} room={room.name} side={side} at={at} zoom={camera.zoom} isActive={room.name === chosen} />
      );
    }),
  );
  return <>{handles}</>;
}

interface HandleProps {
  room: string;
  side: Side;
  at: Point;
  zoom: number;
  isActive: boolean;
}

function Handle({ room, side, at, zoom, isActive }: HandleProps): JSX.Element {
  const press = useRef<{ from: Point; hasDragged: boolean } | null>(null);
  const [end, setEnd] = useState<Point | null>(null);
  const label =
    side.neighbour === null ? `Add a room ${side.direction} of ${room}` : `Join ${room} to ${side.neighbour}`;

  const drag = (event: PointerEvent): void => {
    if (!press.current || event.buttons === 0) return;
    const [x, y] = [event.clientX - press.current.from[0], event.clientY - press.current.from[1]];
    press.current.hasDragged ||= Math.hypot(x, y) > DRAG_PIXELS;
    if (press.current.hasDragged) setEnd([at[0] + x / zoom, at[1] + y / zoom]);
  };
  const drop = (event: PointerEvent): void => {
    const under = document.elementFromPoint(event.clientX, event.clientY);
    const target = under?.closest<HTMLElement>("[data-place]")?.dataset.place;
    if (press.current?.hasDragged && target !== undefined && target !== room) void join(room, side.direction, target);
    setEnd(null);
  };
  return (
    <>
      {end && (
        <svg class="doors rubber-band" aria-hidden>
          <path d={pathThrough([at, end])} />
        </svg>
      )}
      <button
        type="button"
        class="handle"
        style={placed(at, [28, 28])}
        title={label}
        aria-label={label}
        aria-hidden={!isActive}
        tabIndex={isActive ? 0 : -1}
        data-active={isActive}
        onPointerDown={(event) => {
          press.current = { from: [event.clientX, event.clientY], hasDragged: false };
          event.currentTarget.setPointerCapture(event.pointerId);
        }}
        onPointerMove={drag}
        onPointerUp={drop}
        onPointerCancel={() => setEnd(null)}
        onClick={(event) => {
          if (!press.current?.hasDragged || event.detail === 0) void extend(room, side);
          press.current = null;
        }}
      >
        {side.neighbour === null ? <Plus aria-hidden /> : <Link2 aria-hidden />}
      </button>
    </>
  );
}
