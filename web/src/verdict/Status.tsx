import { Check, CircleHelp, LoaderCircle, Pencil, TriangleAlert, X } from "lucide-preact";
import type { JSX } from "preact";

import type { Mark } from "../engine/protocol";
import { Prose } from "../ui/words";

const LOOKS = {
  met: [Check, "Done"],
  error: [X, "Error"],
  warning: [TriangleAlert, "Warning"],
  undecided: [CircleHelp, "Not decided"],
  next: [Pencil, "Still to do"],
  busy: [LoaderCircle, "Working"],
} as const;

export type Standing = Mark | "next" | "busy";

/** A tick, a cross or the like. It differs by shape and by name, and not only by colour. */
export function Status({ mark }: { mark: Standing }): JSX.Element {
  const [Icon, name] = LOOKS[mark];
  return (
    <span class={`status ${mark}`} role="img" aria-label={name}>
      <Icon aria-hidden />
    </span>
  );
}

export function Headline({ mark, title, detail }: { mark: Standing; title: string; detail: string }): JSX.Element {
  return (
    <div class={`headline ${mark}`}>
      <Status mark={mark} />
      <div>
        <h2>{title}</h2>
        <p>{detail}</p>
      </div>
    </div>
  );
}

export function Ticked({ lines }: { lines: readonly (readonly [Standing, string])[] }): JSX.Element {
  return (
    <ul class="ticked">
      {lines.map(([mark, words]) => (
        <li key={words}>
          <Status mark={mark} />{" "}
          <span>
            <Prose text={words} />
          </span>
        </li>
      ))}
    </ul>
  );
}
