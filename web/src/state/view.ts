// What the person is looking at.
import { computed, effect, signal } from "@preact/signals";

import type { Outline, Room, Step } from "../engine/protocol";
import { outline } from "./analysis";
import { notice } from "./notices";
import { text } from "./text";

export type View = "draw" | "text" | "play" | "download" | "program";

export interface Tour {
  title: string;
  ending: string;
  isWin: boolean;
  steps: Step[];
}

export const view = signal<View>("draw");
export const selected = signal<string | null>(null);
export const selectedRoom = computed(() => outline.value?.rooms.find((room) => room.name === selected.value));
/** The room whose name is being typed on the map. */
export const naming = signal<string | null>(null);
/** The rooms of the finding that is pointed at. */
export const spotlight = signal<readonly string[]>([]);
export const tour = signal<Tour | null>(null);
export const tourStep = signal(0);

export function startTour(next: Tour): void {
  [tour.value, tourStep.value, naming.value, notice.value] = [next, 0, null, null];
}

/** Finds a room again after a change, which may have renamed it. */
export function follow(name: string | null, before: Outline | null, after: Outline | null): Room | undefined {
  const sameName = after?.rooms.find((room) => room.name === name);
  if (sameName || !before || before.rooms.length !== after?.rooms.length) return sameName;
  return after.rooms[before.rooms.findIndex((room) => room.name === name)];
}

let previous: Outline | null = null;
effect(() => {
  const current = outline.value;
  selected.value = follow(selected.peek(), previous, current)?.name ?? null;
  if (!current?.rooms.some((room) => room.name === naming.peek())) naming.value = null;
  previous = current;
});

text.subscribe(() => {
  [tour.value, spotlight.value] = [null, []];
  // Its Undo would now undo something else.
  if (notice.peek()?.action) notice.value = null;
});

view.subscribe(() => {
  if (notice.peek()?.isProblem) notice.value = null;
});
