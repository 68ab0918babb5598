// What happens to files that are dropped or chosen.
import { signal } from "@preact/signals";

import { Lane } from "../engine/lane";
import type { EncodedFile, Opened } from "../engine/protocol";
import { checkProgram } from "../program/check";
import { openText } from "../state/library";
import { notice } from "../state/notices";
import { view } from "../state/view";
import { readUploads } from "./uploads";

export interface Opening {
  files: EncodedFile[];
  /** The rooms that the person has pointed at. */
  answers: { start?: string; villain?: string };
  read: Opened;
}

/** A drawing or a program that is shown before it becomes a design. */
export const opening = signal<Opening | null>(null);

const reading = new Lane("second");

export async function openFiles(chosen: readonly File[]): Promise<void> {
  const files = await readUploads(chosen);
  if (view.value === "program" && files.some(({ name }) => /\.pyw?$/i.test(name))) checkProgram(files);
  else await read(files, {});
}

export async function read(files: EncodedFile[], answers: Opening["answers"]): Promise<void> {
  reading.cancel();
  const found = await reading.ask("open", { files, ...answers });
  if (found.format === "design" && !found.hasProgram) await accept(found);
  else opening.value = { files, answers, read: found };
}

export async function accept({ name, text }: Opened): Promise<void> {
  opening.value = null;
  if (text !== null && (await openText(text))) notice.value = { text: `Opened ${name}. Your other designs are kept.` };
}
