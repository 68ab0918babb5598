import type { JSX } from "preact";

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export function capitalised(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** The engine's messages are phrases, as a compiler's are. */
export function sentence(phrase: string): string {
  return capitalised(phrase) + (/[.?!]$/.test(phrase) ? "" : ".");
}

/** Shows what stands between backticks as code. All of it stays text. */
export function Prose({ text }: { text: string }): JSX.Element {
  return <>{text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>;
}
