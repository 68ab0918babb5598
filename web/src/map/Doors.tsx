import { Lock } from "lucide-preact";
import type { JSX } from "preact";

import type { Door } from "../engine/protocol";
import { arrowhead, pathThrough, placed } from "./geometry";

interface Props {
  doors: readonly Door[];
  isWalked?: ((door: Door) => boolean) | undefined;
  onDoor?: ((door: Door, event: MouseEvent) => void) | undefined;
}

/** A screen reader hears of a door from the rooms that it joins. */
export function Doors({ doors, isWalked, onDoor }: Props): JSX.Element {
  const keyOf = (door: Door): string => `${door.direction || `to ${door.to} from`} ${door.from}`;
  return (
    <div aria-hidden>
      <svg class="doors">
        {doors.map((door) => {
          const path = pathThrough(door.points);
          return (
            <g
              key={keyOf(door)}
              class={`door ${door.stroke}`}
              data-door={keyOf(door)}
              data-walked={isWalked?.(door)}
              data-one-way={door.oneWay}
              onClick={onDoor && ((event) => onDoor(door, event))}
            >
              {onDoor && door.direction && <path class="reach" d={path} />}
              {door.points.length > 2 && <path class="casing" d={path} />}
              <path class="line" d={path} />
              {door.oneWay && <path class="head" d={arrowhead(door.points)} />}
            </g>
          );
        })}
      </svg>
      {doors.flatMap((door) => [
        door.labels.map(({ text, centre, size }, end) => (
          <span key={end + keyOf(door)} class="door-word" style={placed(centre, size)}>
            {text}
          </span>
        )),
        door.lock && (
          <span
            key={keyOf(door)}
            class={door.direction ? "lock" : "lock rule"}
            style={placed(door.lock.centre, door.lock.text ? door.lock.size : [24, 24])}
          >
            {door.direction && <Lock />}
            {door.lock.text}
          </span>
        ),
      ])}
    </div>
  );
}
