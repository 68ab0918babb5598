// How a verdict is put to a student. A map that is only unfinished gets its next step, and no list of errors.
import type { Finding, Verdict } from "../engine/protocol";
import { isBroken, outline } from "../state/analysis";
import { view } from "../state/view";
import { count, sentence } from "../ui/words";
import type { Standing } from "./Status";

/** The rules that a new map breaks, in the order of work, each with what to click. */
const NEXT_STEPS = new Map([
  ["too-few-rooms", "Click a plus to add a room."],
  ["missing-villain", "Click a room, and then press Villain."],
  ["too-few-items", "Click a room, and give it an item."],
  ["missing-story", "Fill in the theme and the storyline, under Story."],
]);

export function isDrawing(): boolean {
  return view.value === "draw" && outline.value?.kind === "pitch" && !isBroken.value;
}

/** Whether a rule is broken only because the map is not finished. Without a villain there is no way to win. */
export function isStillToCome(rule: string, { findings }: Verdict): boolean {
  const follows =
    ["unwinnable", "room-without-item"].includes(rule) && findings.some((it) => it.rule === "missing-villain");
  return isDrawing() && (NEXT_STEPS.has(rule) || follows);
}

export function faultsOf(verdict: Verdict): Finding[] {
  return verdict.findings.filter(({ rule }) => !isStillToCome(rule, verdict));
}

export function headlineOf(verdict: Verdict): [Standing, title: string, detail: string] {
  const { loads, winnable, standing, findings, summary } = verdict;
  const detail = sentence(summary.split("; ").at(-1) ?? "");
  const next = [...NEXT_STEPS].find(([rule]) => isDrawing() && findings.some((it) => it.rule === rule));
  if (!loads) return ["error", "The text has a mistake", "Fix it, and the checks will go on."];
  if (next && faultsOf(verdict).every((it) => it.severity !== "error")) return ["next", "Keep going", next[1]];
  if (winnable === "no") return ["error", "It cannot be won yet", detail];
  if (standing === "failed")
    return ["error", winnable === "yes" ? "Winnable, but not finished" : "Not finished yet", detail];
  if (standing === "undecided") return ["undecided", "Not decided yet", detail];
  if (findings.length > 0) return ["warning", `It passes, with ${count(findings.length, "warning")}`, detail];
  return ["met", winnable === "yes" ? "Your game can be won" : "It passes", detail];
}
