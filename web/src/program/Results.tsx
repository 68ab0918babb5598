import { Map as MapIcon, RotateCcw, Square } from "lucide-preact";
import type { JSX } from "preact";

import type { Mark, ProgramReport } from "../engine/protocol";
import { openText } from "../state/library";
import { site } from "../state/site";
import { Button } from "../ui/Button";
import { count, Prose, sentence } from "../ui/words";
import { Lesson } from "../verdict/Lesson";
import { Headline, Status, Ticked, type Standing } from "../verdict/Status";
import { checkAgain, stage, stop, type Checking } from "./check";
import { issuesOf, type Issue } from "./issues";

const MORE_FILES = "If your game is in several files, choose all of them together, or a zip of their folder.";

type ShowLine = (line: number) => void;

function headlineOf({ report, progress, trouble }: Checking): [Standing, title: string, detail: string] {
  if (progress === "loading") return ["busy", "Starting Python…", "The first time, it has to be downloaded."];
  if (progress !== null) return ["busy", "Playing your game…", `${count(progress, "command")} tried so far.`];
  if (!report?.playtest) return ["undecided", "It was not played to the end", trouble ?? ""];
  const { faults, differences } = issuesOf(report);
  const tally = (mark: Mark): number => [...faults, ...differences].filter((issue) => issue.mark === mark).length;
  if (tally("error") > 0)
    return ["error", `${count(tally("error"), "problem")} to fix`, "Fix the first one, and then check again."];
  if (report.playtest.verdict !== "pass")
    return ["undecided", "The playtest could not tell", "Play the game yourself, to be sure of what is below."];
  if (report.verdict.standing !== "passed")
    return ["undecided", "It plays well, but not all was checked", "The notes below say why."];
  if (tally("warning") > 0)
    return ["warning", `It passes, with ${count(tally("warning"), "warning")}`, "The playtest found no fault."];
  return ["met", "Your program passes", "The playtest found no fault."];
}

export function Results({ showLine, ...current }: Checking & { showLine: ShowLine }): JSX.Element {
  const { report, progress, trouble } = current;
  const [mark, title, detail] = headlineOf(current);
  return (
    <section class="panel results stack" aria-label="Results" tabIndex={-1}>
      <Headline mark={mark} title={title} detail={detail} />
      <span class="unseen" role="status">
        {title}
      </span>
      {progress !== null && <Button label="Stop" icon={Square} onClick={stop} />}
      {trouble !== null && <Button label="Try again" icon={RotateCcw} onClick={() => checkAgain()} />}
      {report && progress === null && (
        <Findings report={report} comparedWith={current.comparedWith} showLine={showLine} />
      )}
    </section>
  );
}

interface FindingsProps {
  report: ProgramReport;
  comparedWith: string | null;
  showLine: ShowLine;
}

function Findings({ report, comparedWith, showLine }: FindingsProps): JSX.Element {
  const { verdict, playtest, design, wasCompared } = report;
  const { faults, differences } = issuesOf(report);
  const passed = playtest?.checks.filter(({ status }) => status === "pass") ?? [];
  const notes = new Set([
    ...(playtest?.notes ?? []),
    ...verdict.notes,
    ...(faults.some(({ message }) => message.includes("ModuleNotFoundError")) ? [MORE_FILES] : []),
    ...(verdict.noVerdict === null ? [] : [verdict.noVerdict]),
  ]);
  return (
    <>
      {faults.length > 0 && (
        <div class="part">
          <h3>To do</h3>
          <ul class="cards">
            {faults.map((issue, index) => (
              <IssueCard key={index} issue={issue} showLine={showLine} />
            ))}
          </ul>
        </div>
      )}
      {stage() === "program" && (
        <div class="part">
          <h3>Compared with {comparedWith ?? "your map"}</h3>
          {differences.length > 0 ? (
            <ul class="differences">
              {differences.map((issue, index) => (
                <li key={index}>
                  <Status mark={issue.mark} /> <Message issue={issue} showLine={showLine} />
                </li>
              ))}
            </ul>
          ) : comparedWith !== null && wasCompared ? (
            <Ticked lines={[["met", "The program has the same rooms, doors and items as the map."]]} />
          ) : (
            <p class="hint">
              {comparedWith === null
                ? "Draw or open your own map, and the two will be compared."
                : "The program's map could not be read in full, so the two were not compared."}
            </p>
          )}
          {design !== null && (
            <Button label="Open the program's map as a design" icon={MapIcon} onClick={() => void openText(design)} />
          )}
        </div>
      )}
      {passed.length > 0 && (
        <div class="part">
          <h3>
            What works <span>{passed.length}</span>
          </h3>
          <Ticked lines={passed.map(({ name, detail }) => ["met", site.about.checkLessons[name]?.what ?? detail])} />
        </div>
      )}
      {notes.size > 0 && (
        <div class="part">
          <h3>Notes</h3>
          <ul class="remarks">
            {[...notes].map((note) => (
              <li key={note}>
                <Prose text={sentence(note)} />
              </li>
            ))}
          </ul>
        </div>
      )}
    </>
  );
}

function Message({ issue: { message, line }, showLine }: { issue: Issue; showLine: ShowLine }): JSX.Element {
  const words = <Prose text={sentence(message)} />;
  if (line === undefined) return <span>{words}</span>;
  return (
    <button type="button" class="message" onClick={() => showLine(line)}>
      {words} <span class="where">line {line}</span>
    </button>
  );
}

function IssueCard({ issue, showLine }: { issue: Issue; showLine: ShowLine }): JSX.Element {
  const { name, mark, help, transcript, lesson } = issue;
  return (
    <li class={`card ${mark}`} data-rule={name}>
      <h4>
        <Status mark={mark} /> <Message issue={issue} showLine={showLine} />
      </h4>
      {help !== "" && (
        <p class="help">
          <Prose text={help} />
        </p>
      )}
      {transcript !== undefined && (
        <details class="lesson" open={transcript.split("\n").length < 12}>
          <summary>The game that shows it</summary>
          <pre class="diff">
            {transcript
              .split("\n")
              .map((text, index) =>
                text.startsWith(">") ? <b key={index}>{text}</b> : <span key={index}>{text}</span>,
              )}
          </pre>
        </details>
      )}
      <Lesson lesson={lesson} showsExample />
    </li>
  );
}
