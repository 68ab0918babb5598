// Checking a student's program. It is read at once, and then played in the sandbox.
import { batch, signal } from "@preact/signals";

import { Cancelled, Lane } from "../engine/lane";
import { messageOf, type EncodedFile, type ProgramReport, type ProgramRequest } from "../engine/protocol";
import { runInSandbox } from "../python/sandbox";
import { isBroken, outline } from "../state/analysis";
import { library, openId } from "../state/library";
import { courseRules, site } from "../state/site";
import { design } from "../state/text";
import { view } from "../state/view";

export type Stage = "program" | "milestone";

export interface Checking {
  files: EncodedFile[];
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
  if (checking.value) checkProgram(checking.value.files);
}

export function stop(): void {
  running.abort();
  reading.cancel();
  if (checking.value) checking.value = { ...checking.value, progress: null, trouble: "You stopped the playtest." };
}

/** The example that nobody has changed is not the student's map. */
function hasOwnMap(): boolean {
  return outline.value?.kind === "pitch" && !isBroken.value && library.value.some(({ id }) => id === openId.value);
}

export function checkProgram(files: EncodedFile[]): void {
  stop();
  running = new AbortController();
  const { signal: stopped } = running;
  const compares = hasOwnMap() && stage() === "program";
  const request: ProgramRequest = {
    files,
    design: compares ? design.value : null,
    rules: site.rules,
    milestone: stage() === "milestone",
    run: true,
  };
  const update = (news: Partial<Checking>): void => {
    if (checking.value && !stopped.aborted) checking.value = { ...checking.value, ...news };
  };
  batch(() => {
    const comparedWith = compares ? (outline.value?.texts.title ?? null) : null;
    checking.value = { files, report: null, comparedWith, progress: "loading", trouble: null };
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
