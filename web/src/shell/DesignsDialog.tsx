import { Castle, Copy, FolderOpen, Gem, KeyRound, SquarePlus, Trash2, Undo2, type LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { About } from "../engine/protocol";
import { create, duplicate, library, openId, openSaved, remove, restore } from "../state/library";
import { site } from "../state/site";
import type { Saved } from "../state/storage";
import { view } from "../state/view";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { chooseAndOpen } from "./Header";

const STARTERS: [keyof About["starters"], title: string, about: string, LucideIcon][] = [
  ["blank", "Blank", "One room, and the rest is yours.", SquarePlus],
  ["pitch", "Example", "Collect the items, then face the villain.", Castle],
  ["quest", "Quest", "Locks, actions and a time limit.", KeyRound],
  ["cavern", "Cavern", "A board of dragons and treasure.", Gem],
];
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function DesignsDialog({ onClose }: { onClose: () => void }): JSX.Element {
  // A design that was deleted keeps its row until the dialog closes, so that it can be brought back.
  const [deleted, setDeleted] = useState<Saved[]>([]);
  const isKept = ({ id }: Saved): boolean => library.value.some((saved) => saved.id === id);
  const rows = [...library.value, ...deleted.filter((saved) => !isKept(saved))].toSorted(
    (a, b) => b.changed - a.changed,
  );
  const begin = async (starter: keyof About["starters"]): Promise<void> => {
    onClose();
    await create(site.about.starters[starter]);
    view.value = starter === "quest" || starter === "cavern" ? "text" : "draw";
  };
  const toggle = (saved: Saved): void => {
    setDeleted([...deleted.filter(({ id }) => id !== saved.id), saved]);
    (isKept(saved) ? remove : restore)(saved);
  };
  return (
    <Dialog title="Your designs" onClose={onClose}>
      <div class="part">
        <h3>Start a new one</h3>
        <div class="starters">
          {STARTERS.map(([starter, title, about, Icon]) => (
            <button key={starter} type="button" onClick={() => void begin(starter)}>
              <Icon aria-hidden />
              <strong>{title}</strong> <span>{about}</span>
            </button>
          ))}
        </div>
        <Button label="Open a design, a drawn map or a program" icon={FolderOpen} onClick={chooseAndOpen} />
      </div>
      <div class="part">
        <h3>Kept in this browser</h3>
        <ul class="designs">
          {rows.map((saved) => {
            const [title, kept] = [saved.title || "Untitled", isKept(saved)];
            return (
              <li key={saved.id}>
                <button
                  type="button"
                  class="design"
                  disabled={!kept}
                  aria-current={saved.id === openId.value}
                  onClick={() => (onClose(), void openSaved(saved.id))}
                >
                  <strong>{title}</strong> <span>{kept ? WHEN.format(saved.changed) : "Deleted"}</span>
                </button>
                <Button
                  label={`Make a copy of ${title}`}
                  icon={Copy}
                  look="icon"
                  hidden={!kept}
                  onClick={() => duplicate(saved)}
                />
                <Button
                  label={kept ? `Delete ${title}` : "Bring it back"}
                  icon={kept ? Trash2 : Undo2}
                  look={kept ? "icon" : "plain"}
                  onClick={() => toggle(saved)}
                />
              </li>
            );
          })}
        </ul>
        <p class="hint">
          Each change is saved here at once. Clearing this browser's data erases it, so download or share what you want
          to keep.
        </p>
      </div>
    </Dialog>
  );
}
