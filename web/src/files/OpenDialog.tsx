// Shows what was read from a drawing or a program, and asks about what it leaves in doubt.
import { FlaskConical, MousePointerClick } from "lucide-preact";
import type { JSX } from "preact";

import { MapCanvas } from "../map/MapCanvas";
import { checkProgram } from "../program/check";
import { attempt } from "../state/notices";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Prose, sentence } from "../ui/words";
import { accept, opening, read, type Opening } from "./opening";

const QUESTIONS = { start: "Click the room where the player starts.", villain: "Click the villain's room." };

export function OpenDialog({ files, answers, read: found }: Opening): JSX.Element {
  const { name, map, doubt, faults, notes, text, hasProgram } = found;
  const asks = map && found.asks;
  const close = (): unknown => (opening.value = null);
  const faultWords = faults.map(
    ({ message, help, line }) => `${line === null ? "" : `Line ${line}: `}${sentence(message)} ${help}`,
  );
  const remarks = [...new Set([...(doubt === null || asks ? [] : [doubt]), ...faultWords, ...notes])];
  return (
    <Dialog title={name} isWide={map !== null} onClose={close}>
      <div role="status">
        {asks ? (
          <div class="banner">
            <MousePointerClick aria-hidden />
            <p>
              <strong>{QUESTIONS[asks]}</strong> <Prose text={sentence(doubt?.split(". ")[0] ?? "")} />
            </p>
          </div>
        ) : (
          <p>
            {map
              ? "This is the map that was read. You can change it once it is open."
              : text === null
                ? "No map could be read from this file."
                : "There is a design here, and a program."}
          </p>
        )}
      </div>
      {map && (
        <div class="stage inset" data-asking={asks !== null}>
          <MapCanvas
            map={map}
            label="The rooms that were read"
            onPick={(place) => asks && attempt(read(files, { ...answers, [asks]: place.name }))}
          />
        </div>
      )}
      {remarks.length > 0 && (
        <ul class="remarks">
          {remarks.map((remark) => (
            <li key={remark}>
              <Prose text={sentence(remark)} />
            </li>
          ))}
        </ul>
      )}
      <div class="actions">
        {Object.keys(answers).length > 0 && (
          <Button label="Choose again" look="quiet" onClick={() => attempt(read(files, {}))} />
        )}
        {text !== null && (
          <Button
            label="Open as a new design"
            look={hasProgram || asks ? "plain" : "primary"}
            onClick={() => attempt(accept(found))}
          />
        )}
        {hasProgram && (
          <Button
            label="Check this program"
            icon={FlaskConical}
            look="primary"
            onClick={() => (close(), checkProgram(files))}
          />
        )}
        {text === null && !hasProgram && <Button label="Cancel" onClick={close} />}
      </div>
    </Dialog>
  );
}
