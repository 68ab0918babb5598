// Designs in this browser's own storage. Each has a key to itself, so that two tabs never write over each other's.
const PREFIX = "roomwright.design.";

export interface Saved {
  id: string;
  title: string;
  text: string;
  /** The last text that loaded, while `text` does not. */
  lastGood?: string | undefined;
  changed: number;
}

/** A browser may forbid storage altogether, and then even naming it throws. */
export function ifAllowed<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join("");
}

export function read(id: string): Saved | undefined {
  const saved = ifAllowed(() => JSON.parse(localStorage.getItem(PREFIX + id) ?? "null") as Partial<Saved> | null);
  return typeof saved?.text === "string" ? { title: "", changed: 0, ...saved, text: saved.text, id } : undefined;
}

/** The newest comes first. */
export function readAll(): Saved[] {
  const keys = (ifAllowed(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(PREFIX));
  return keys.flatMap((key) => read(key.slice(PREFIX.length)) ?? []).toSorted((a, b) => b.changed - a.changed);
}

/** Gives false if the storage is full or forbidden. */
export function store({ id, ...saved }: Saved): boolean {
  return ifAllowed(() => (localStorage.setItem(PREFIX + id, JSON.stringify(saved)), true)) ?? false;
}

export function erase(id: string): void {
  ifAllowed(() => localStorage.removeItem(PREFIX + id));
}
