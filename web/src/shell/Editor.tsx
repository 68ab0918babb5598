// The whole page, when a design is being edited.
import { CircleAlert, FileUp } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { DownloadView } from "../download/DownloadView";
import { DesignMap } from "../draw/DesignMap";
import { Inspector } from "../draw/Inspector";
import { OpenDialog } from "../files/OpenDialog";
import { openFiles, opening } from "../files/opening";
import { PlayView } from "../play/PlayView";
import { ProgramView } from "../program/ProgramView";
import { outline } from "../state/analysis";
import { step } from "../state/changes";
import { isUnsaved } from "../state/library";
import { attempt, notice } from "../state/notices";
import { site } from "../state/site";
import { design } from "../state/text";
import { view } from "../state/view";
import { TextPanel } from "../text/TextPanel";
import { Menu } from "../ui/Menu";
import { VerdictPanel } from "../verdict/VerdictPanel";
import { DesignsDialog } from "./DesignsDialog";
import { dialog, Header } from "./Header";
import { HelpDialog } from "./HelpDialog";
import { Notices } from "./Notices";
import { ShareDialog } from "./ShareDialog";

const DIALOGS = { designs: DesignsDialog, share: ShareDialog, help: HelpDialog };

export function Editor(): JSX.Element {
  const isDropping = useDroppedFiles();
  const title = outline.value?.texts.title;
  useEffect(() => {
    document.title = title === undefined ? "Roomwright" : `${title} · Roomwright`;
  }, [title]);
  useEffect(() => {
    addEventListener("keydown", onShortcut);
    return () => removeEventListener("keydown", onShortcut);
  }, []);
  const Open = dialog.value && DIALOGS[dialog.value];
  return (
    <>
      <Header />
      <main>
        {site.fault !== null && <Alarm words={`This site is set up wrongly, so tell your instructor. ${site.fault}`} />}
        {isUnsaved.value && (
          <Alarm words="This browser's storage is full or switched off, so your work is not saved. Download it, or keep a link from Share." />
        )}
        <CurrentView />
        {Open && <Open onClose={() => (dialog.value = null)} />}
        {opening.value && <OpenDialog {...opening.value} />}
        {isDropping && (
          <div class="drop">
            <FileUp aria-hidden />
            <strong>Drop to open</strong>
            <span>A design, a Python program, or a map in Word, PowerPoint or draw.io</span>
          </div>
        )}
        <Menu />
        <Notices />
      </main>
    </>
  );
}

function Alarm({ words }: { words: string }): JSX.Element {
  return (
    <div class="banner bad alarm" role="alert">
      <CircleAlert aria-hidden />
      <p>{words}</p>
    </div>
  );
}

function CurrentView(): JSX.Element {
  if (view.value === "play") return <PlayView design={design.value} />;
  if (view.value === "download") return <DownloadView />;
  if (view.value === "program") return <ProgramView />;
  return (
    <div class={`workbench ${view.value}`}>
      {view.value === "text" && <TextPanel />}
      <DesignMap />
      <div class="panels">
        {view.value === "draw" && <Inspector />}
        <VerdictPanel />
      </div>
    </div>
  );
}

function onShortcut(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented) return;
  // A field that is being typed in has an undo of its own.
  const isForDesign =
    ["draw", "text"].includes(view.value) && !document.activeElement?.closest("[data-typing=true], dialog, .code");
  if (key === "s" && !isUnsaved.value) notice.value = { text: "Each change is saved in this browser as you make it." };
  else if ((key === "z" || key === "y") && isForDesign) void step(key === "y" || event.shiftKey ? "redo" : "undo");
  else return;
  event.preventDefault();
}

/** Opens files that are dropped anywhere on the page. Gives whether some are being held over it. */
function useDroppedFiles(): boolean {
  const [depth, setDepth] = useState(0);
  useEffect(() => {
    const listening = new AbortController();
    const listen = (name: "dragenter" | "dragleave" | "dragover" | "drop", act: (files: FileList) => void): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        // Otherwise the text editor would paste the file into the design.
        event.preventDefault();
        event.stopPropagation();
        act(event.dataTransfer.files);
      };
      addEventListener(name, listener, { signal: listening.signal, capture: true });
    };
    listen("dragenter", () => setDepth((old) => old + 1));
    listen("dragleave", () => setDepth((old) => Math.max(0, old - 1)));
    listen("dragover", () => undefined);
    listen("drop", (files) => {
      setDepth(0);
      dialog.value = null;
      attempt(openFiles([...files]));
    });
    return () => listening.abort();
  }, []);
  return depth > 0;
}
