// One rule that the design breaks, with each place where it does.
import { Footprints, Wrench } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { Finding } from "../engine/protocol";
import { applyFix } from "../state/changes";
import { site } from "../state/site";
import { selected, spotlight, startTour } from "../state/view";
import { showInText } from "../text/reveal";
import { Button } from "../ui/Button";
import { capitalised, Prose, sentence } from "../ui/words";
import { isDrawing } from "./headline";
import { Lesson } from "./Lesson";
import { Status } from "./Status";

const SHOWN_AT_FIRST = 3;

export function RuleCard({ findings }: { findings: [Finding, ...Finding[]] }): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  const [{ rule, severity }] = findings;
  const lesson = site.about.ruleLessons[rule];
  const isOnMap = isDrawing();
  const shown = showsAll ? findings : findings.slice(0, SHOWN_AT_FIRST);
  const helpOf = ({ help }: Finding): string => (isOnMap ? withoutYaml(help) : help);
  return (
    <li class={`card ${severity}`} data-rule={rule}>
      <h4>
        <Status mark={severity} /> <span>{capitalised(rule.replaceAll("-", " "))}</span>
      </h4>
      {shown.map((finding, index) => {
        const next = shown[index + 1];
        const help = next && helpOf(next) === helpOf(finding) ? "" : helpOf(finding);
        return <Case key={index} finding={finding} help={help} />;
      })}
      {shown.length < findings.length && (
        <Button label={`Show ${findings.length - shown.length} more`} look="quiet" onClick={() => setShowsAll(true)} />
      )}
      <Lesson lesson={lesson} showsExample={!isOnMap} />
    </li>
  );
}

function withoutYaml(help: string): string {
  const sentences = help.split(/(?<=\.) (?=[A-Z])/);
  return sentences.filter((words) => !/`[^`]*:[^`]*`/.test(words)).join(" ");
}

function Case({ finding, help }: { finding: Finding; help: string }): JSX.Element {
  const { message, rooms, fix, tour, line } = finding;
  const show = (): void => {
    if (isDrawing()) selected.value = rooms[0] ?? null;
    else showInText(finding);
  };
  const [light, dim] = [(): unknown => (spotlight.value = rooms), (): unknown => (spotlight.value = [])];
  const isPlaced = !isDrawing() || rooms.length > 0;
  const words = <Prose text={sentence(message)} />;
  return (
    <div class="case">
      {isPlaced ? (
        <button
          type="button"
          class="message"
          onClick={show}
          onPointerEnter={light}
          onPointerLeave={dim}
          onFocus={light}
          onBlur={dim}
        >
          {words} {!isDrawing() && <span class="where">line {line}</span>}
        </button>
      ) : (
        <p>{words}</p>
      )}
      {help !== "" && !fix && (
        <p class="help">
          <Prose text={help} />
        </p>
      )}
      {tour && tour.length > 1 && (
        <Button
          label="Step through it"
          icon={Footprints}
          onClick={() =>
            startTour({
              title: "How it goes wrong",
              ending: sentence(message).replaceAll("`", ""),
              isWin: false,
              steps: tour,
            })
          }
        />
      )}
      {fix && (
        <button type="button" class="button repair" onClick={() => applyFix(fix)}>
          <Wrench aria-hidden />
          <span>
            <strong>Repair:</strong> <Prose text={fix.summary} />
          </span>
        </button>
      )}
    </div>
  );
}
