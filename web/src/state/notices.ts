// Short messages: one that is shown for a while, and one that only a screen reader speaks.
import { signal } from "@preact/signals";

import { Cancelled } from "../engine/lane";
import { messageOf } from "../engine/protocol";

export interface Notice {
  text: string;
  isProblem?: boolean;
  action?: { label: string; run: () => void };
}

export const notice = signal<Notice | null>(null);
export const announcement = signal("");

export function complain(error: unknown): void {
  if (!(error instanceof Cancelled)) notice.value = { text: messageOf(error), isProblem: true };
}

/** Starts work that nothing waits for, and shows why if it fails. */
export function attempt(work: Promise<unknown>): void {
  work.catch(complain);
}
