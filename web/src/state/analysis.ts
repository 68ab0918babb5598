// What the engine makes of the text, kept up to date as it changes.
import { batch, computed, effect, signal, untracked } from "@preact/signals";

import { Cancelled, Lane } from "../engine/lane";
import { messageOf, type NamedText, type Outline, type Verdict } from "../engine/protocol";
import { site } from "./site";
import { asDesign, design, text } from "./text";

/** Each names the text that it is about, since the text may have moved on. */
export const drawn = signal<{ text: string; outline: Outline } | null>(null);
export const checked = signal<{ text: string; verdict: Verdict } | null>(null);
/** The last good one. */
export const outline = computed(() => drawn.value?.outline ?? null);
export const isBroken = signal(false);
export const isChecking = signal(true);
/** Why the engine gave no verdict. */
export const failure = signal<string | null>(null);
/** How many times the usual budget a search may use. */
export const effort = signal(1);

const drawing = new Lane("first");
export const searching = new Lane("first");
let latestDrawing: Promise<void> = Promise.resolve();

export function budget(): number {
  return site.about.budget * effort.value;
}

export function startAnalysis(): void {
  effect(() => {
    const current = design.value;
    latestDrawing = untracked(() => draw(current)).catch(fail);
  });
  effect(() => {
    const [current, steps] = [design.value, budget()];
    untracked(() => check(current, steps)).catch(fail);
  });
}

/** Forgets one design before the next is loaded. `lastGood` is drawn if the next one does not load. */
export function resetAnalysis(lastGood?: string): void {
  batch(() => {
    [drawn.value, checked.value, isBroken.value, effort.value] = [null, null, false, 1];
  });
  fallback = lastGood;
}

let fallback: string | undefined;

/** Waits until the map has caught up with the text. */
export async function settled(): Promise<void> {
  const awaited = latestDrawing;
  await awaited;
  if (awaited !== latestDrawing) await settled();
}

async function draw(current: NamedText): Promise<void> {
  drawing.cancel();
  const found = await drawing.ask("outline", { design: current });
  batch(() => {
    isBroken.value = !found;
    if (found) drawn.value = { text: current.text, outline: found };
  });
  if (drawn.value || fallback === undefined) return;
  const lastGood = asDesign(fallback);
  const earlier = await drawing.ask("outline", { design: lastGood });
  if (earlier) drawn.value = { text: lastGood.text, outline: earlier };
}

async function check(current: NamedText, steps: number): Promise<void> {
  searching.cancel();
  isChecking.value = true;
  const question = { design: current, rules: site.rules, budget: steps };
  const verdict = await searching.ask("check", { ...question, fixes: false });
  batch(() => {
    [checked.value, isChecking.value, failure.value] = [{ text: current.text, verdict }, false, null];
  });
  // Looking for repairs can take much longer than the verdict, which is therefore shown first.
  if (verdict.findings.length > 0 && text.value === current.text) {
    checked.value = { text: current.text, verdict: await searching.ask("check", { ...question, fixes: true }) };
  }
}

function fail(error: unknown): void {
  if (error instanceof Cancelled) return;
  batch(() => {
    [failure.value, isChecking.value] = [messageOf(error), false];
  });
}
