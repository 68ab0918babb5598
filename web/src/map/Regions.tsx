import type { JSX } from "preact";

import type { GameMap } from "../engine/protocol";
import { placed } from "./geometry";

/** Eight hues, with those of neighbouring numbers far apart. */
const HUES = [130, 75, 255, 320, 185, 20, 100, 285];

export function Regions({ map: { areas, captions } }: { map: GameMap }): JSX.Element {
  return (
    <div aria-hidden>
      <svg class="regions">
        {areas.map(({ tint, corners: [[left, top], [right, bottom]] }) => (
          <rect
            key={`${left} ${top}`}
            x={left}
            y={top}
            width={right - left}
            height={bottom - top}
            style={{ "--hue": String(HUES[tint % HUES.length]) }}
          />
        ))}
      </svg>
      {captions.map(({ text, centre, size }) => (
        <span key={centre.join()} class="door-word region-name" style={placed(centre, size)}>
          {text}
        </span>
      ))}
    </div>
  );
}
