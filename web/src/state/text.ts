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

/** Starts on another design, with an empty history. */
export function loadText(doc: string, extensions: Extension): void {
  const listener = EditorView.updateListener.of((update) => update.docChanged && publish());
  editor.setState(EditorState.create({ doc, extensions: [history({ minDepth: 1000 }), listener, extensions] }));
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
