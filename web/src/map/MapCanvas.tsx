// Draws a map that the engine has laid out. Each view adds its own marks and controls.
import { Maximize, Minus, Plus } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";

import type { Door, GameMap, Place } from "../engine/protocol";
import { Button } from "../ui/Button";
import { useCamera, type Camera } from "./camera";
import { Doors } from "./Doors";
import { ARROW_KEYS, boundsOf, nextPlace, STEPS, tightened } from "./geometry";
import { PlaceBox, type Marks } from "./PlaceBox";
import { Regions } from "./Regions";

export interface Stage {
  places: ReadonlyMap<string, Place>;
  camera: Camera;
}

interface Props {
  map: GameMap;
  label: string;
  marks?: (place: Place) => Marks;
  isWalked?: ((door: Door) => boolean) | undefined;
  /** The place to keep in view. */
  focus?: string | null | undefined;
  /** Where the player's piece stands. */
  here?: string | undefined;
  margin?: number;
  onPick?: (place: Place, event: MouseEvent) => void;
  /** Called when the arrow keys reach a place. */
  onReach?: (place: Place) => void;
  onKey?: ((place: Place, event: KeyboardEvent) => void) | undefined;
  onMenu?: ((place: Place, event: MouseEvent) => void) | undefined;
  onDoor?: ((door: Door, event: MouseEvent) => void) | undefined;
  onBlank?: () => void;
  /** Drawn in the map's own coordinates. */
  inMap?: (stage: Stage) => ComponentChildren;
  /** Drawn over the map, at its true size. */
  overMap?: (stage: Stage) => ComponentChildren;
}

export function focusPlace(name: string | null, within: ParentNode = document): void {
  within.querySelector<HTMLElement>(`[data-place="${CSS.escape(name ?? "")}"]`)?.focus({ preventScroll: true });
}

function exitsInWords({ doors, places }: GameMap): Map<string, string> {
  const unknown = new Set(places.filter((place) => !place.known).map((place) => place.name));
  const words = new Map<string, string>();
  const add = (from: string, direction: string, to: string, note: string): void => {
    const exit = `${direction} to ${unknown.has(to) ? "a room not explored" : to}${note}.`;
    if (!unknown.has(from)) words.set(from, `${words.get(from) ?? "Exits:"} ${exit}`);
  };
  for (const { from, to, direction, back, lock, oneWay } of doors) {
    const note = (oneWay ? ", one way" : "") + (lock && direction ? ", locked" : "");
    add(from, direction || "by a rule", to, note);
    if (!oneWay) add(to, back ?? "by a rule", from, note);
  }
  return words;
}

export function MapCanvas(props: Props): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const { map, places, bounds, exits } = useMemo(() => {
    const drawn = tightened(props.map);
    const byName = new Map(drawn.places.map((place) => [place.name, place]));
    return { map: drawn, places: byName, bounds: boundsOf(drawn), exits: exitsInWords(drawn) };
  }, [props.map]);
  const [reached, setReached] = useState<{ name: string; instead: Props["focus"] } | null>(null);
  const focus = places.get((reached && reached.instead === props.focus ? reached.name : props.focus) ?? "");
  const camera = useCamera(frame, bounds, props.margin ?? 24, focus);
  const tabStop = focus ?? map.places.find((place) => place.role === "start") ?? map.places[0];
  const piece = places.get(props.here ?? "");

  const onKeyDown = (place: Place, event: KeyboardEvent): void => {
    props.onKey?.(place, event);
    const step = STEPS[ARROW_KEYS[event.key] ?? ""];
    if (!step || event.defaultPrevented || event.altKey) return;
    event.preventDefault();
    const next = nextPlace(map.places, place, step);
    if (!next || !frame.current) return;
    if (props.onReach) props.onReach(next);
    else setReached({ name: next.name, instead: props.focus });
    focusPlace(next.name, frame.current);
  };
  const view = { "--x": `${camera.x}px`, "--y": `${camera.y}px`, "--zoom": String(camera.zoom) };
  return (
    <div class="map" role="group" aria-label={props.label}>
      <div
        ref={frame}
        class="frame"
        role="presentation"
        style={view}
        data-held={camera.isHeld}
        onClick={(event) => event.target === event.currentTarget && props.onBlank?.()}
      >
        <div class="world" hidden={!camera.isReady}>
          <Regions map={map} />
          <Doors doors={map.doors} isWalked={props.isWalked} onDoor={props.onDoor} />
          {map.places.map((place) => (
            <PlaceBox
              key={place.name}
              place={place}
              marks={props.marks?.(place) ?? {}}
              exits={exits.get(place.name) ?? ""}
              tabIndex={place === tabStop ? 0 : -1}
              onClick={(event) => props.onPick?.(place, event)}
              onKeyDown={(event) => onKeyDown(place, event)}
              onContextMenu={(event) => props.onMenu?.(place, event)}
            />
          ))}
          {piece && <Piece place={piece} />}
          {props.inMap?.({ places, camera })}
        </div>
        {props.overMap?.({ places, camera })}
      </div>
      <div class="zoom">
        <Button label="Zoom out" icon={Minus} look="icon" onClick={() => camera.zoomBy(1 / 1.3)} />
        <Button label="Zoom in" icon={Plus} look="icon" onClick={() => camera.zoomBy(1.3)} />
        <Button label="Show the whole map" icon={Maximize} look="icon" onClick={camera.fit} />
      </div>
    </div>
  );
}

function Piece({ place: { centre, size } }: { place: Place }): JSX.Element {
  const corner = `${centre[0] - size[0] / 2}px ${centre[1] - size[1] / 2}px`;
  return (
    <svg class="piece" style={{ translate: corner }} viewBox="0 0 32 32" aria-hidden>
      <circle cx="16" cy="16" r="14.5" />
      <path d="M16 7.5a4 4 0 0 1 2.2 7.3c.3 3 1.5 5 3.3 6.7v2h-11v-2c1.8-1.7 3-3.7 3.3-6.7A4 4 0 0 1 16 7.5Z" />
    </svg>
  );
}
