import { effect, signal } from "@preact/signals";

import { ifAllowed } from "../state/storage";

export type Theme = "system" | "light" | "dark";

const KEY = "roomwright.theme";
const stored = ifAllowed(() => localStorage.getItem(KEY));

export const theme = signal<Theme>(stored === "light" || stored === "dark" ? stored : "system");

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});

export function chooseTheme(next: Theme): void {
  theme.value = next;
  ifAllowed(() => localStorage.setItem(KEY, next));
}
