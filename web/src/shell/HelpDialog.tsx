import type { JSX } from "preact";

import { site } from "../state/site";
import { Dialog } from "../ui/Dialog";

const KEYS: [keys: string[], does: string][] = [
  [["Arrows"], "Move from room to room on the map."],
  [["Shift", "Arrow"], "Add a room that way, or join the one that is there."],
  [["Enter"], "Name the room and its item."],
  [["Delete"], "Delete the room."],
  [["Ctrl", "Z"], "Undo. With Shift, redo."],
  [["Ctrl", "Space"], "In the text, suggest what can go here."],
  [["F8"], "In the text, go to the next problem."],
];

export function HelpDialog({ onClose }: { onClose: () => void }): JSX.Element {
  return (
    <Dialog title="Help and keys" onClose={onClose}>
      <ol class="remarks">
        <li>
          <strong>Draw</strong> your map. Click a plus to add a room, or drag it to any room to join the two.
        </li>
        <li>
          Work through the <strong>to do</strong> list until the checklist is ticked, and <strong>play</strong> your
          game.
        </li>
        <li>
          <strong>Download</strong> what you have to hand in.
        </li>
        <li>
          Once you have written the game in Python, check it under <strong>Program</strong>.
        </li>
      </ol>
      <p>If you have drawn your map already, in Word, PowerPoint or draw.io, drop the file on this page.</p>
      <dl class="keys">
        {KEYS.map(([keys, does]) => (
          <div key={does}>
            <dt>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{does}</dd>
          </div>
        ))}
      </dl>
      <p class="hint">
        Roomwright {site.about.version} runs in this browser, and sends your work nowhere.{" "}
        <a href="licences.txt">Licences</a>
      </p>
    </Dialog>
  );
}
