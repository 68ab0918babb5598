// The design's text is the only copy of the design. Every view changes it, so they share one history.
import { history, isolateHistory, redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { EditorState, type ChangeSpec, type Extension, type TransactionSpec } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { batch, computed, signal } from "@preact/signals";

import type { NamedText } from "../engine/protocol";
import { backstage } from "../text/Code";

export const text = signal("");
export const design = computed<NamedText>(() => asDesign(text.value));
export const canUndo = signal(false);
export const canRedo = signal(false);

/** It is on the page only while the text is shown. */
export const editor = new EditorView({ root: backstage() });

export function asDesign(source: string): NamedText {
  return { name: "untitled.yaml", text: source };
}

function publish(): void {
  batch(() => {
    text.value = editor.state.doc.toString();
    canUndo.value = undoDepth(editor.state) > 0;
    canRedo.value = redoDepth(editor.state) > 0;
  });
}

/** The designs that this tab has left, each with its history. */
const left = new Map<string, EditorState>();

/** Leaves one design for another, each by its id. */
export function loadText(from: string, to: string, doc: string, extensions: Extension): void {
  const listener = EditorView.updateListener.of((update) => update.docChanged && publish());
  const earlier = left.set(from, editor.state).get(to);
  editor.setState(
    earlier?.doc.toString() === doc
      ? earlier
      : EditorState.create({ doc, extensions: [history({ minDepth: 1000 }), listener, extensions] }),
  );
  publish();
}

/** `isTyping` lets a run of small changes be undone as one. */
export function edit(changes: ChangeSpec, isTyping = false): void {
  const kind: TransactionSpec = isTyping ? { userEvent: "input.type" } : { annotations: isolateHistory.of("full") };
  editor.dispatch({ changes, ...kind });
}

/** Changes only the stretch that differs, so that the cursor and the underlines stay where they are. */
export function replaceText(next: string, isTyping = false): void {
  const old = text.peek();
  if (next === old) return;
  const shorter = Math.min(old.length, next.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === next[start]) start++;
  while (end < shorter - start && old.at(-1 - end) === next.at(-1 - end)) end++;
  edit({ from: start, to: old.length - end, insert: next.slice(start, next.length - end) }, isTyping);
}

export function travel(way: "undo" | "redo"): boolean {
  return (way === "undo" ? undo : redo)(editor);
}
