// Checking a student's program. It is read at once, and then played in the sandbox.
import { batch, signal } from "@preact/signals";

import { Cancelled, Lane } from "../engine/lane";
import {
  messageOf,
  type EncodedFile,
  type NamedText,
  type ProgramReport,
  type ProgramRequest,
} from "../engine/protocol";
import { runInSandbox } from "../python/sandbox";
import { isBroken, outline } from "../state/analysis";
import { library, openId } from "../state/library";
import { courseRules, site } from "../state/site";
import { design } from "../state/text";
import { view } from "../state/view";

export type Stage = "program" | "milestone";

export interface Checking {
  request: ProgramRequest;
  report: ProgramReport | null;
  /** The title of the design that the program is compared with. */
  comparedWith: string | null;
  /** Commands tried so far, while it runs. */
  progress: "loading" | number | null;
  /** Why it was not played to the end. */
  trouble: string | null;
}

export const checking = signal<Checking | null>(null);
const chosenStage = signal<Stage | null>(null);

const reading = new Lane("second");
let running = new AbortController();

export function stage(): Stage {
  return chosenStage.value ?? (courseRules()?.assignment === "milestone" ? "milestone" : "program");
}

export function chooseStage(next: Stage): void {
  chosenStage.value = next;
  checkAgain();
}

export function checkAgain(entry = checking.value?.request.entry): void {
  if (checking.value) checkProgram(checking.value.request.files, entry);
}

/** Checks again if the map has changed since the program was compared with it. */
export function followMap(): void {
  if (checking.value && checking.value.request.design?.text !== ownMap()?.text) checkAgain();
}

export function stop(): void {
  running.abort();
  reading.cancel();
  if (checking.value) checking.value = { ...checking.value, progress: null, trouble: "You stopped the playtest." };
}

/** The example that nobody has changed is not the student's map. */
function ownMap(): NamedText | null {
  const isOwn = library.value.some(({ id }) => id === openId.value);
  return isOwn && outline.value?.kind === "pitch" && !isBroken.value && stage() === "program" ? design.value : null;
}

export function checkProgram(files: EncodedFile[], entry: string | null = null): void {
  stop();
  running = new AbortController();
  const { signal: stopped } = running;
  const request: ProgramRequest = {
    files,
    entry,
    design: ownMap(),
    rules: site.rules,
    milestone: stage() === "milestone",
    run: true,
  };
  const update = (news: Partial<Checking>): void => {
    if (checking.value && !stopped.aborted) checking.value = { ...checking.value, ...news };
  };
  batch(() => {
    const comparedWith = request.design ? (outline.value?.texts.title ?? null) : null;
    checking.value = { request, report: null, comparedWith, progress: "loading", trouble: null };
    view.value = "program";
  });
  const work = async (): Promise<void> => {
    update({ report: await reading.ask("program", { ...request, run: false }) });
    const report = await runInSandbox(request, (tried) => update({ progress: tried }), stopped);
    update({ report, progress: null });
  };
  work().catch((error: unknown) => {
    if (!(error instanceof Cancelled)) update({ progress: null, trouble: messageOf(error) });
  });
}
