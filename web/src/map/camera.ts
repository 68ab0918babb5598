// Which part of the map is in view. It fits the whole map until the person moves it.
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Place, Point } from "../engine/protocol";
import type { Box } from "./geometry";

/** A point of the map is drawn at `point * zoom + offset`. */
interface Shot {
  x: number;
  y: number;
  zoom: number;
}

export interface Camera extends Shot {
  isReady: boolean;
  /** Movement by hand is not animated. */
  isHeld: boolean;
  zoomBy: (factor: number) => void;
  fit: () => void;
}

const [CLOSEST_FIT, CLOSEST, FARTHEST] = [1.2, 2.5, 0.02];
/** Names cannot be read from further away than this. */
const LEGIBLE = 0.42;
const DRAG_PIXELS = 5;

function fitting(bounds: Box, [width, height]: Point, margin: number): Shot {
  const share = (room: number, needed: number): number => (room - 16) / (needed + 2 * margin);
  const zoom = Math.max(FARTHEST, Math.min(CLOSEST_FIT, share(width, bounds.width), share(height, bounds.height)));
  return centredOn([bounds.left + bounds.width / 2, bounds.top + bounds.height / 2], [width, height], zoom);
}

function centredOn([x, y]: Point, [width, height]: Point, zoom: number): Shot {
  return { x: Math.round(width / 2 - x * zoom), y: Math.round(height / 2 - y * zoom), zoom };
}

function zoomed(shot: Shot, factor: number, [x, y]: Point): Shot {
  const zoom = Math.max(FARTHEST, Math.min(CLOSEST, shot.zoom * factor));
  return { x: x - ((x - shot.x) * zoom) / shot.zoom, y: y - ((y - shot.y) * zoom) / shot.zoom, zoom };
}

function shows(shot: Shot, screen: Point, { centre, size }: Place): boolean {
  const fits = (axis: 0 | 1): boolean => {
    const [middle, half] = [centre[axis] * shot.zoom + (axis ? shot.y : shot.x), (size[axis] * shot.zoom) / 2];
    return middle - half >= 0 && middle + half <= screen[axis];
  };
  return shot.zoom >= LEGIBLE && fits(0) && fits(1);
}

/** `margin` is kept clear around the map, and `focus` is kept in view. */
export function useCamera(frame: RefObject<HTMLElement | null>, bounds: Box, margin: number, focus?: Place): Camera {
  const [screen, setScreen] = useState<Point>([0, 0]);
  const [manual, setManual] = useState<Shot | null>(null);
  const [isHeld, setHeld] = useState(true);
  const shot = manual ?? fitting(bounds, screen, margin);
  const latest = useRef({ shot, focus });
  latest.current = { shot, focus };

  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return undefined;
    const measure = (): void => setScreen([element.clientWidth, element.clientHeight]);
    const observer = new ResizeObserver(measure);
    measure();
    observer.observe(element);
    const stopListening = listenToGestures(element, setHeld, (move) => {
      latest.current.shot = move(latest.current.shot);
      setManual(latest.current.shot);
    });
    return () => (observer.disconnect(), stopListening());
  }, [frame]);

  const focusKey = focus && `${focus.name} ${focus.centre.join()}`;
  useEffect(() => {
    const { shot: now, focus: place } = latest.current;
    if (screen[0] === 0) return;
    setHeld(false);
    if (place && !shows(now, screen, place)) setManual(centredOn(place.centre, screen, Math.max(now.zoom, 0.8)));
  }, [focusKey, screen]);

  return {
    ...shot,
    isReady: screen[0] > 0,
    isHeld,
    zoomBy: (factor) => (setHeld(false), setManual(zoomed(shot, factor, [screen[0] / 2, screen[1] / 2]))),
    fit: () => (setHeld(false), setManual(null)),
  };
}

/** Dragging and the wheel pan. Pinching, or the wheel with Ctrl, zooms. Returns a way to stop listening. */
function listenToGestures(
  element: HTMLElement,
  setHeld: (isHeld: boolean) => void,
  change: (move: (shot: Shot) => Shot) => void,
): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal, passive: false };
  const pointers = new Map<number, Point>();
  let isDragging = false;
  let rest: ReturnType<typeof setTimeout> | undefined;
  const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const move = (pan: Point, factor: number, around: Point): void => {
    setHeld(true);
    clearTimeout(rest);
    rest = setTimeout(() => setHeld(false), 200);
    change((shot) => zoomed({ ...shot, x: shot.x + pan[0], y: shot.y + pan[1] }, factor, around));
  };

  const press = (event: PointerEvent): void => {
    if (event.button !== 0 || (event.target as Element).closest(".handle, form")) return;
    if (event.isPrimary) pointers.clear();
    isDragging &&= pointers.size > 0;
    pointers.set(event.pointerId, pointOf(event));
  };
  const drag = (event: PointerEvent): void => {
    const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
    if (!from || event.buttons === 0) return;
    const pan: Point = [(to[0] - from[0]) / pointers.size, (to[1] - from[1]) / pointers.size];
    if (!isDragging && Math.hypot(...pan) < DRAG_PIXELS) return;
    isDragging = true;
    element.setPointerCapture(event.pointerId);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    const apart = ([x, y]: Point): number => (other ? Math.hypot(x - other[0], y - other[1]) || 1 : 1);
    pointers.set(event.pointerId, to);
    move(pan, apart(to) / apart(from), other ? [(to[0] + other[0]) / 2, (to[1] + other[1]) / 2] : to);
  };
  const release = (event: PointerEvent): void => {
    pointers.delete(event.pointerId);
    // The click that ends a drag comes next.
    if (pointers.size === 0) setTimeout(() => (isDragging = false));
  };
  const wheel = (event: WheelEvent): void => {
    event.preventDefault();
    const factor = Math.exp(-Math.max(-25, Math.min(25, event.deltaY)) / 120);
    if (event.ctrlKey || event.metaKey) move([0, 0], factor, pointOf(event));
    else move([-event.deltaX, -event.deltaY], 1, [0, 0]);
  };
  element.addEventListener("pointerdown", press, options);
  element.addEventListener("pointermove", drag, options);
  element.addEventListener("pointerup", release, options);
  element.addEventListener("pointercancel", release, options);
  element.addEventListener("wheel", wheel, options);
  element.addEventListener("click", (event) => isDragging && event.stopPropagation(), { ...options, capture: true });
  return () => (listening.abort(), clearTimeout(rest));
}
