// Completion, and a word on each key, from the engine's schema and the names in the design.
import {
  startCompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { hoverTooltip } from "@codemirror/view";

import { outline } from "../state/analysis";
import { site } from "../state/site";
import { asElement } from "./Code";
import { schemasAt, spotAt } from "./schema";

function keysAt(path: string[]): Completion[] {
  const { schema } = site.about;
  const ofKind = outline.peek()?.kind === "cavern" ? schema.then : schema.else;
  const allowed = path.length === 0 ? ofKind?.propertyNames?.enum : undefined;
  const keys = new Map(schemasAt(schema, path).flatMap(({ properties }) => Object.entries(properties ?? {})));
  // Keys of one or two letters are short for directions, and are quicker to type than to choose.
  const offered = [...keys].filter(([key, { description }]) => {
    const isShortForm =
      key.length <= 2 && [...keys].some(([other, it]) => other.length > 2 && it.description === description);
    return (allowed?.includes(key) ?? true) && (!isShortForm || key === "up");
  });
  return offered.map(([key, { description = "" }], index) => ({
    label: key,
    info: description,
    boost: -index / offered.length,
    apply(editor, _, from, to) {
      const insert = editor.state.sliceDoc(to, to + 1) === ":" ? key : `${key}: `;
      editor.dispatch({
        changes: { from, to, insert },
        selection: { anchor: from + insert.length },
        userEvent: "input.complete",
      });
      if (!schemasAt(schema, [...path, key]).some((it) => it.type?.includes("array") && it.items?.properties))
        startCompletion(editor);
    },
  }));
}

function valuesAt(path: string[]): Completion[] {
  const { schema } = site.about;
  const schemas = schemasAt(schema, path);
  const isExit = schemas.some((it) => it === schema.definitions?.exit);
  const takesText = schemas.some((it) => it === schema.definitions?.text);
  const values = new Map(Object.entries(outline.peek()?.values ?? {}));
  const names = takesText ? (values.get(isExit ? "exit" : (path.at(-1) ?? "").toLowerCase()) ?? []) : [];
  const fixed = schemas.flatMap((it) => it.enum ?? (it.type === "boolean" ? ["true", "false"] : []));
  return [...fixed, ...names].map((label) => ({ label }));
}

export function complete({ state, pos, explicit }: CompletionContext): CompletionResult | null {
  const spot = spotAt(state.doc, pos);
  if (!spot || (spot.typed === "" && !explicit)) return null;
  const { path, key, isEntry, typed } = spot;
  const options = key === undefined ? [...keysAt(path), ...(isEntry ? valuesAt(path) : [])] : valuesAt([...path, key]);
  return { from: pos - typed.length, options };
}

export const keyHints = hoverTooltip(({ state: { doc } }, position) => {
  const spot = spotAt(doc, position);
  const rest = /^\w*(?=:)/.exec(doc.sliceString(position, doc.lineAt(position).to))?.[0];
  if (!spot || spot.key !== undefined || rest === undefined) return null;
  const words = schemasAt(site.about.schema, [...spot.path, spot.typed + rest])[0]?.description;
  if (words === undefined) return null;
  const create = (): { dom: HTMLElement } => ({ dom: asElement(<p class="note">{words}</p>) });
  return { pos: position - spot.typed.length, end: position + rest.length, above: true, create };
});
