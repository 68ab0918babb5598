import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

const PAUSE_MS = 1000;

interface Props {
  label: string;
  value: string;
  save: (value: string) => Promise<unknown>;
  /** Prose is saved as it is typed. A name waits for a pause, since half of one may be another's. */
  isProse?: boolean;
  rows?: number;
  placeholder?: string;
  hidesLabel?: boolean;
  id?: string;
}

export function Field({ label, value, save, isProse, rows, hidesLabel, ...rest }: Props): JSX.Element {
  const [draft, setDraft] = useState<string | null>(null);
  const [saving, setSaving] = useState<{ draft: string; done: Promise<unknown> } | null>(null);
  const send = (typed: string): Promise<unknown> => {
    const done = saving?.draft === typed ? saving.done : save(typed);
    setSaving({ draft: typed, done });
    return done;
  };
  const finish = async (typed: string): Promise<void> => {
    if (typed !== value || saving) await send(typed);
    setDraft((latest) => (latest === typed ? null : latest));
    setSaving((latest) => (latest?.draft === typed ? null : latest));
  };
  useEffect(() => {
    const isNews = !isProse && draft !== null && draft !== saving?.draft && !["", value].includes(draft.trim());
    const timer = isNews ? setTimeout(() => void send(draft), PAUSE_MS) : undefined;
    return () => clearTimeout(timer);
  });
  type Control = { currentTarget: { value: string } };
  const shared = {
    ...rest,
    value: draft ?? value,
    autocomplete: "off",
    "data-typing": draft !== null,
    onInput: ({ currentTarget }: Control): void => {
      setDraft(currentTarget.value);
      if (isProse) void send(currentTarget.value);
    },
    onBlur: ({ currentTarget }: Control): void => void finish(currentTarget.value),
  };
  const onKeyDown = (event: KeyboardEvent & Control): void => {
    if (event.key === "Enter" && !event.isComposing) void finish(event.currentTarget.value);
    if (event.key === "Escape" && !isProse) setDraft(null);
  };
  return (
    <label class="field">
      <span class={hidesLabel ? "unseen" : ""}>{label}</span>
      {rows ? <textarea rows={rows} {...shared} /> : <input type="text" onKeyDown={onKeyDown} {...shared} />}
    </label>
  );
}
