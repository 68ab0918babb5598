import { Coins, Flag, Flame, Skull, Trophy, Zap, type LucideIcon } from "lucide-preact";
import type { ButtonHTMLAttributes, JSX } from "preact";

import type { Place, Severity } from "../engine/protocol";
import { placed } from "./geometry";

/** How a place stands out, beyond what the map itself says of it. */
export interface Marks {
  fault?: Severity | undefined;
  isSelected?: boolean;
  isLit?: boolean;
  isHere?: boolean;
  isVisited?: boolean;
  taken?: ReadonlySet<string> | undefined;
}

interface Props extends ButtonHTMLAttributes<HTMLButtonElement> {
  place: Place;
  marks: Marks;
  /** Its doors, in words. */
  exits: string;
}

const ROLES: Partial<Record<Place["role"], readonly [tag: string, icon: LucideIcon]>> = {
  start: ["Start", Flag],
  villain: ["Villain", Skull],
  goal: ["Goal", Trophy],
  treasure: ["Treasure", Coins],
  dragon: ["Dragon", Flame],
  trap: ["Trap", Zap],
};
const ITEMS_SHOWN = 12;

export function PlaceBox({ place, marks, exits, ...button }: Props): JSX.Element {
  const [tag, Icon] = ROLES[place.role] ?? [];
  // A cell of a cavern is named by its position, and labelled by what is in it.
  const isCell = place.label !== place.name;
  const more = place.items.length - ITEMS_SHOWN;
  const asides = [marks.isHere && "You are here.", marks.fault && "It has a problem.", exits];
  return (
    <button
      type="button"
      class={`place ${place.role}`}
      style={placed(place.centre, place.size)}
      data-place={place.name}
      data-known={place.known}
      data-fault={marks.fault}
      data-lit={marks.isLit}
      data-here={marks.isHere}
      data-visited={marks.isVisited}
      aria-pressed={marks.isSelected}
      {...button}
    >
      {isCell && Icon && <Icon aria-hidden />}
      <span class={isCell ? "cell-name" : "name"}>{place.label}</span>{" "}
      {isCell && <span class="unseen">{place.known ? `Cell ${place.name}` : "Not explored"}</span>}
      {!isCell && Icon && (
        <span class="tag">
          <Icon aria-hidden />
          {tag}
        </span>
      )}{" "}
      {place.type !== null && <span class="type">{place.type} </span>}
      {place.villain !== null && <span class="who">{place.villain} </span>}
      {place.items.slice(0, ITEMS_SHOWN).map((item, index) => (
        <span key={index} class="item" data-taken={marks.taken?.has(item)}>
          {item}{" "}
        </span>
      ))}
      {more > 0 && <span class="type">and {more} more </span>}
      <span class="unseen">{asides.filter(Boolean).join(" ")}</span>
    </button>
  );
}
