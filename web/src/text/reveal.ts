import { EditorView } from "@codemirror/view";

import { editor } from "../state/text";
import { view } from "../state/view";

/** Opens the text with the cursor at a finding. */
export function showInText({ from }: { from: number }): void {
  view.value = "text";
  requestAnimationFrame(() => {
    moveTo(Math.min(from, editor.state.doc.length));
    editor.focus();
  });
}

/** Leaves the keyboard's focus where it is. */
export function showLine(number: number): void {
  const { doc } = editor.state;
  moveTo(doc.line(Math.min(number, doc.lines)).to);
}

function moveTo(anchor: number): void {
  editor.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
}
