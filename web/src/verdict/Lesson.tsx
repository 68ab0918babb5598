import type { JSX } from "preact";

import type { Lesson as Words } from "../engine/protocol";
import { Prose } from "../ui/words";

const MARKS: Partial<Record<string, "del" | "ins">> = { "-": "del", "+": "ins" };

export function Lesson({
  lesson,
  showsExample,
}: {
  lesson: Words | undefined;
  showsExample: boolean;
}): JSX.Element | null {
  if (!lesson) return null;
  const line = (text: string, index: number): JSX.Element => {
    const Tag = MARKS[text.charAt(0)] ?? "span";
    return <Tag key={index}>{text}</Tag>;
  };
  return (
    <details class="lesson">
      <summary>Why it matters</summary>
      <p>
        <Prose text={lesson.why} />
      </p>
      {showsExample && <pre class="diff">{lesson.example.trimEnd().split("\n").map(line)}</pre>}
    </details>
  );
}
