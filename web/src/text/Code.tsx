// What the design's text and a student's program have in common on the page.
import { syntaxHighlighting } from "@codemirror/language";
import { lintGutter } from "@codemirror/lint";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { render, type ComponentChildren, type JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import styles from "./code.css?text";

export function codeBasics(label: string): Extension {
  return [
    lintGutter(),
    lineNumbers(),
    highlightActiveLine(),
    highlightSpecialChars(),
    syntaxHighlighting(classHighlighter),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}

/** For a tooltip, which CodeMirror wants as an element. */
export function asElement(content: ComponentChildren): HTMLElement {
  const element = document.createElement("div");
  render(content, element);
  return element;
}

/** In a shadow root CodeMirror needs no `<style>` element, which the content security policy would refuse. */
export function Code({ editor }: { editor: EditorView }): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const root = host.current?.shadowRoot ?? host.current?.attachShadow({ mode: "open" });
    if (!root) return;
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    root.replaceChildren(editor.dom);
    editor.setRoot(root);
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    editor.dispatch({ effects: EditorView.scrollIntoView(editor.state.selection.main.head, { y: "center" }) });
  }, [editor]);
  return <div ref={host} class="code" />;
}

/** Where an editor lives until it is first shown. */
export function backstage(): ShadowRoot {
  return document.createElement("div").attachShadow({ mode: "open" });
}
