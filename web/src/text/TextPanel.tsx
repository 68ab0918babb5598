// The design as text, with the engine's findings underlined.
import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, historyKeymap, indentWithTab } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching } from "@codemirror/language";
import { nextDiagnostic, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import type { EditorState, Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import type { Finding } from "../engine/protocol";
import { checked, drawn } from "../state/analysis";
import { applyFix } from "../state/changes";
import { openId } from "../state/library";
import { site } from "../state/site";
import { editor, text } from "../state/text";
import { selected } from "../state/view";
import { Prose, sentence } from "../ui/words";
import { asElement, Code, codeBasics } from "./Code";
import { complete, keyHints } from "./completion";

export const textExtensions: Extension = [
  codeBasics("The design as text"),
  yaml(),
  bracketMatching(),
  search({ top: true }),
  autocompletion({ override: [complete], icons: false }),
  keyHints,
  keymap.of([
    { key: "Tab", run: acceptCompletion },
    { key: "F8", run: nextDiagnostic },
    indentWithTab,
    ...defaultKeymap,
    ...historyKeymap,
    ...searchKeymap,
  ]),
  EditorView.updateListener.of(({ selectionSet, state, view }) => {
    if (selectionSet && view.hasFocus) selectRoomAtCursor(state);
  }),
];

/** The cursor is in the last room above it, unless a key of the design itself has come since. */
function selectRoomAtCursor({ doc, selection }: EditorState): void {
  const cursor = doc.lineAt(selection.main.head);
  const room = drawn.peek()?.outline.rooms.findLast(({ line }) => line <= cursor.number);
  const hasLeft = room && /\n[^\s#-]/.test(doc.sliceString(doc.line(room.line).to, cursor.to));
  selected.value = room && !hasLeft ? room.name : null;
}

function underline({ from, to, severity, message, help, rule, fix }: Finding): Diagnostic {
  const why = site.about.ruleLessons[rule]?.why;
  const renderMessage = (): HTMLElement =>
    asElement(
      <>
        <p class="what">
          <Prose text={sentence(message)} />
        </p>
        <p>
          <Prose text={help} />
        </p>
        {why !== undefined && (
          <p class="why">
            <Prose text={why} />
          </p>
        )}
      </>,
    );
  const actions = fix ? [{ name: `Repair: ${fix.summary.replaceAll("`", "")}`, apply: () => applyFix(fix) }] : [];
  // A finding about a whole section would otherwise underline all of it.
  return { from, to: Math.min(to, editor.state.doc.lineAt(from).to), severity, message, renderMessage, actions };
}

export function TextPanel(): JSX.Element {
  const [latest, id] = [checked.value, openId.value];
  useEffect(() => {
    if (latest?.text !== text.peek()) return;
    const inText = latest.verdict.findings.filter(({ from }) => from <= editor.state.doc.length);
    editor.dispatch(setDiagnostics(editor.state, inText.map(underline)));
  }, [latest, id]);
  return (
    <section class="text-panel" aria-label="Text">
      <Code editor={editor} />
      <p class="footnote">
        <kbd>Ctrl</kbd> <kbd>Space</kbd> suggests what can go here. <kbd>Esc</kbd> and then <kbd>Tab</kbd> leaves the
        text.
      </p>
    </section>
  );
}
