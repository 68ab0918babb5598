// Which design is open, and keeping it saved. Opening anything makes a new design, and replaces none.
import type { Extension } from "@codemirror/state";
import { batch, effect, signal } from "@preact/signals";

import { drawn, isBroken, resetAnalysis } from "./analysis";
import { inTurn } from "./changes";
import { notice } from "./notices";
import { courseRules, site } from "./site";
import { erase, ifAllowed, newId, read, readAll, store, type Saved } from "./storage";
import { loadText, replaceText, text } from "./text";
import { selected, view } from "./view";

const OPEN_IN_THIS_TAB = "roomwright.open";

export const library = signal<Saved[]>(readAll());
export const openId = signal("");
export const isUnsaved = signal(false);

/** The open design as this tab last read or wrote it. The example is not stored until it is changed. */
let known: Saved;
/** Designs that the storage would not take. They last as long as the tab does. */
const held = new Map<string, Saved>();
let extensions: Extension = [];

export function startLibrary(ofEditor: Extension, shared: string | undefined): void {
  extensions = ofEditor;
  const last = read(ifAllowed(() => sessionStorage.getItem(OPEN_IN_THIS_TAB)) ?? "") ?? library.value[0];
  show(shared === undefined ? (last ?? example()) : adopt(shared));
  effect(() => {
    const good = drawn.value;
    const isCurrent = good?.text === text.value && !isBroken.value;
    save(text.value, good?.outline.texts.title, isCurrent ? undefined : (good?.text ?? known.lastGood));
  });
  addEventListener("storage", followOtherTabs);
  addEventListener("beforeunload", (event) => held.size > 0 && event.preventDefault());
}

function record(source: string): Saved {
  return { id: newId(), title: "", text: source.replaceAll(/\r\n?/g, "\n"), changed: Date.now() };
}

function example(): Saved {
  return record(site.about.starters[courseRules()?.kind ?? "pitch"]);
}

function refresh(): void {
  const stored = readAll().filter(({ id }) => !held.has(id));
  [library.value, isUnsaved.value] = [[...held.values(), ...stored], held.size > 0];
}

function keep(saved: Saved): Saved {
  if (store(saved)) held.delete(saved.id);
  else held.set(saved.id, saved);
  refresh();
  return saved;
}

/** The same link or file, opened twice, is one design. */
function adopt(source: string): Saved {
  const fresh = record(source);
  return library.value.find((saved) => saved.text === fresh.text) ?? keep(fresh);
}

function remember(saved: Saved): void {
  known = saved;
  openId.value = saved.id;
  ifAllowed(() => sessionStorage.setItem(OPEN_IN_THIS_TAB, saved.id));
}

function show(saved: Saved): void {
  const isSameText = saved.text === text.peek() && drawn.peek() !== null;
  const from = openId.peek();
  batch(() => {
    remember(saved);
    selected.value = null;
    if (!isSameText) resetAnalysis(saved.lastGood);
    loadText(from, saved.id, saved.text, extensions);
  });
}

function save(current: string, title = known.title, lastGood?: string): void {
  const stored = held.get(known.id) ?? read(known.id);
  if (current === known.text) {
    // Only what is known about the text has changed, which is no reason to write over another tab's work.
    const isNews = title !== known.title || lastGood !== known.lastGood;
    if (isNews && stored?.text === current) known = keep({ ...known, title, lastGood });
    return;
  }
  const isTaken = stored !== undefined && stored.text !== known.text && stored.text !== current;
  if (isTaken) notice.value = { text: "Another tab changed this design too, so your change is kept as a copy." };
  remember(keep({ id: isTaken ? newId() : known.id, title, text: current, lastGood, changed: Date.now() }));
}

function followOtherTabs(): void {
  refresh();
  const stored = read(known.id);
  if (!stored || stored.text === known.text || held.has(known.id)) return;
  known = stored;
  replaceText(stored.text);
}

function switchTo(next: () => Saved): Promise<boolean> {
  return inTurn(() => {
    show(next());
    if (view.value !== "text") view.value = "draw";
  });
}

export function openSaved(id: string): Promise<boolean> {
  return switchTo(() => held.get(id) ?? read(id) ?? known);
}

export function openText(source: string): Promise<boolean> {
  return switchTo(() => adopt(source));
}

export function create(source: string): Promise<boolean> {
  return switchTo(() => keep(record(source)));
}

export function duplicate(saved: Saved): void {
  keep({ ...saved, id: newId(), changed: Date.now() });
}

export function remove(saved: Saved): void {
  erase(saved.id);
  held.delete(saved.id);
  refresh();
  if (saved.id === known.id) show(library.value[0] ?? example());
}

export function restore(saved: Saved): void {
  keep(saved);
}
