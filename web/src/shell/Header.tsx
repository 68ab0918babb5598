import { signal } from "@preact/signals";
import {
  ChevronDown,
  CircleHelp,
  Code2,
  Download,
  EllipsisVertical,
  FlaskConical,
  FolderOpen,
  Map as MapIcon,
  Monitor,
  Moon,
  Play,
  Redo2,
  Share2,
  Sun,
  Undo2,
} from "lucide-preact";
import type { JSX } from "preact";

import { openFiles } from "../files/opening";
import { chooseFiles } from "../files/uploads";
import { outline } from "../state/analysis";
import { step } from "../state/changes";
import { attempt } from "../state/notices";
import { site } from "../state/site";
import { canRedo, canUndo } from "../state/text";
import { selectedRoom, view, type View } from "../state/view";
import { showLine } from "../text/reveal";
import { Button } from "../ui/Button";
import { openMenu, type MenuItem } from "../ui/Menu";
import { chooseTheme, theme } from "./theme";

export const dialog = signal<"designs" | "share" | "help" | null>(null);

const VIEWS = [
  ["draw", "Draw", MapIcon],
  ["text", "Text", Code2],
  ["play", "Play", Play],
  ["download", "Download", Download],
  ["program", "Program", FlaskConical],
] as const;

function show(name: View): void {
  if (name === "text" && view.value === "draw" && selectedRoom.value) showLine(selectedRoom.value.line);
  view.value = name;
}

export function chooseAndOpen(): void {
  chooseFiles((files) => {
    dialog.value = null;
    attempt(openFiles(files));
  });
}

export function Brand(): JSX.Element {
  return (
    <h1 class="brand">
      <img src="icon.svg" alt="" width={28} height={28} />
      <span>Roomwright</span>
    </h1>
  );
}

export function themeItems(): MenuItem[] {
  const themes = [
    ["system", "Match my device", Monitor],
    ["light", "Light", Sun],
    ["dark", "Dark", Moon],
  ] as const;
  return themes.map(([name, label, icon]) => ({
    label,
    icon,
    isChosen: theme.value === name,
    startsGroup: name === "system",
    run: () => chooseTheme(name),
  }));
}

export function Header(): JSX.Element {
  const more = (): MenuItem[] => [
    { label: "Open a file", icon: FolderOpen, run: chooseAndOpen },
    { label: "Help and keys", icon: CircleHelp, run: () => (dialog.value = "help") },
    ...themeItems(),
  ];
  return (
    <header class="header">
      <div class="identity">
        <Brand />
        <button
          type="button"
          class="button quiet switcher"
          title="Your designs"
          aria-haspopup="dialog"
          onClick={() => (dialog.value = "designs")}
        >
          <span class="unseen">Your designs:</span> <span>{outline.value?.texts.title ?? "Your design"}</span>
          <ChevronDown aria-hidden />
        </button>
      </div>
      <nav aria-label="Views">
        {VIEWS.filter(([name]) => name !== "download" || site.downloads.length > 0).map(([name, label, Icon]) => (
          <button key={name} type="button" aria-current={view.value === name && "page"} onClick={() => show(name)}>
            <Icon aria-hidden />
            <span>{label}</span>
          </button>
        ))}
      </nav>
      <div class="tools">
        <Button label="Undo" icon={Undo2} look="icon" isOff={!canUndo.value} onClick={() => void step("undo")} />
        <Button label="Redo" icon={Redo2} look="icon" isOff={!canRedo.value} onClick={() => void step("redo")} />
        <Button label="Open" icon={FolderOpen} look="narrow" id="open" onClick={chooseAndOpen} />
        <Button label="Share" icon={Share2} look="narrow" onClick={() => (dialog.value = "share")} />
        <Button
          label="More"
          icon={EllipsisVertical}
          look="icon"
          aria-haspopup="menu"
          onClick={(event) => openMenu(event, "More", more())}
        />
      </div>
    </header>
  );
}
