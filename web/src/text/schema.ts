// Which part of the engine's JSON Schema applies at a place in the text. It goes by indentation and brackets, since
// text that is being typed is seldom valid YAML.
import type { Text } from "@codemirror/state";

import type { Schema } from "../engine/protocol";

export interface Spot {
  /** The keys that lead to the mapping or the list that it is in. */
  path: string[];
  /** Set where the spot is the value of a key. */
  key: string | undefined;
  /** It is an entry of a list, which may be a value or the first key of a mapping. */
  isEntry: boolean;
  /** What has been typed of the key or the value. */
  typed: string;
}

const LEAD = /^ *(?:- +)*/;
const unquoted = (key: string): string => key.trim().replace(/^(["'])(.*)\1$/, "$2");

/** Gives nothing inside a comment or a block of prose. */
export function spotAt(doc: Text, position: number): Spot | undefined {
  const line = doc.lineAt(position);
  const before = line.text.slice(0, position - line.from);
  const lead = LEAD.exec(before)?.[0] ?? "";
  const path: string[] = [];
  // A list may stand at the same depth as its key.
  let depth = lead.includes("-") ? lead.indexOf("-") + 1 : lead.length;
  for (let number = line.number - 1; number > 0 && depth > 0; number--) {
    const [, indent = "", key, value = ""] =
      /^( *(?:- +)*)(?:([^#\s].*?):(?: +|$))?(.*)/.exec(doc.line(number).text) ?? [];
    if (key === undefined || indent.length >= depth) continue;
    if (/^[>|]/.test(value)) return undefined;
    path.unshift(unquoted(key));
    depth = indent.includes("-") ? indent.indexOf("-") + 1 : indent.length;
  }

  const spot: Spot = { path, key: undefined, isEntry: lead.includes("-"), typed: "" };
  const brackets: { length: number; isList: boolean }[] = [];
  for (const [token] of before.slice(lead.length).matchAll(/"[^"]*"|: +|(?:^| )#|./gu)) {
    const isFresh = spot.typed.trim() === "";
    if (token.endsWith("#") && token.trim() === "#" && (token !== "#" || isFresh)) return undefined;
    if (token.startsWith(": ") && spot.key === undefined) [spot.key, spot.typed] = [unquoted(spot.typed), ""];
    else if ("[{".includes(token) && isFresh) {
      brackets.push({ length: path.length, isList: token === "[" });
      if (spot.key !== undefined) path.push(spot.key);
      [spot.key, spot.typed, spot.isEntry] = [undefined, "", token === "["];
    } else if (brackets.length > 0 && ",]}".includes(token)) {
      if (token !== ",") path.length = brackets.pop()?.length ?? 0;
      [spot.key, spot.typed, spot.isEntry] = [undefined, "", brackets.at(-1)?.isList ?? false];
    } else spot.typed += token;
  }
  return { ...spot, typed: spot.typed.trimStart() };
}

/** Every form that a value may take, and that an entry of it may take if it is a list. */
function forms(root: Schema, schema: Schema): Schema[] {
  const referred = root.definitions?.[schema.$ref?.split("/").at(-1) ?? ""];
  const parts = [referred, schema.items, ...(schema.allOf ?? []), ...(schema.anyOf ?? [])];
  return [schema, ...parts.flatMap((part) => (part ? forms(root, part) : []))];
}

export function schemasAt(root: Schema, path: readonly string[]): Schema[] {
  const under = (schemas: Schema[], key: string): Schema[] => {
    const known = schemas.flatMap(({ properties = {} }) =>
      Object.hasOwn(properties, key) ? (properties[key] ?? []) : [],
    );
    const named = schemas.flatMap(({ additionalProperties: any }) => (typeof any === "object" ? any : []));
    return (known.length > 0 ? known : named).flatMap((schema) => forms(root, schema));
  };
  return path.map((key) => key.toLowerCase()).reduce(under, [root]);
}
