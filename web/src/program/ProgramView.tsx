import { python } from "@codemirror/lang-python";
import { setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { FileCode2, FileUp, ShieldCheck } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";

import { openFiles } from "../files/opening";
import { chooseFiles } from "../files/uploads";
import { attempt } from "../state/notices";
import { backstage, Code, codeBasics } from "../text/Code";
import { Button } from "../ui/Button";
import { Choice } from "../ui/Choice";
import { sentence } from "../ui/words";
import { checkAgain, checking, chooseStage, followMap, stage, type Checking } from "./check";
import { issuesOf, type Issue } from "./issues";
import { Results } from "./Results";

const STAGES = [
  ["program", "Finished game"],
  ["milestone", "Moves only"],
] as const;

function choose(): void {
  chooseFiles((files) => attempt(openFiles(files)));
}

function StageChoice(): JSX.Element {
  return <Choice label="What the program should do" options={STAGES} value={stage()} onChange={chooseStage} />;
}

export function ProgramView(): JSX.Element {
  useEffect(followMap, []);
  return checking.value ? <Checked {...checking.value} /> : <Invitation />;
}

function Invitation(): JSX.Element {
  return (
    <div class="page">
      <div class="invitation">
        <FileCode2 aria-hidden />
        <h2>Check your Python program</h2>
        <p>
          Drop your <code>.py</code> file here. Roomwright plays it as a grader would, shows each fault on its line, and
          compares it with your map.
        </p>
        <StageChoice />
        <Button label="Choose your program" icon={FileUp} look="primary" onClick={choose} />
        <p class="hint">
          <ShieldCheck aria-hidden /> It runs in this browser, and is sent nowhere.
        </p>
      </div>
    </div>
  );
}

function underline({ state: { doc } }: EditorView, { line, mark, message }: Issue): Diagnostic[] {
  if (line === undefined || line < 1 || line > doc.lines) return [];
  const { from, to, text } = doc.line(line);
  const severity = mark === "undecided" ? "info" : mark;
  return [{ from: from + text.length - text.trimStart().length, to, severity, message: sentence(message) }];
}

function Checked(current: Checking): JSX.Element {
  const { report } = current;
  const source = report?.source ?? "";
  const listing = useMemo(() => {
    const extensions = [codeBasics("Your program"), python(), EditorState.readOnly.of(true)];
    return new EditorView({ doc: source, extensions, root: backstage() });
  }, [source]);
  useEffect(() => () => listing.destroy(), [listing]);
  useEffect(() => {
    const issues = report?.playtest || current.progress === null ? report && issuesOf(report) : null;
    const all = issues ? [...issues.faults, ...issues.differences] : [];
    listing.dispatch(
      setDiagnostics(
        listing.state,
        all.flatMap((issue) => underline(listing, issue)),
      ),
    );
  }, [listing, report, current.progress]);

  const showLine = (number: number): void => {
    const anchor = listing.state.doc.line(Math.min(number, listing.state.doc.lines)).from;
    listing.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  };
  return (
    <div class="program">
      <section class="text-panel" aria-label="Your program">
        <div class="toolbar">
          {report && report.programs.length > 1 ? (
            <select
              aria-label="The file that starts the game"
              value={report.name}
              onChange={(event) => checkAgain(event.currentTarget.value)}
            >
              {report.programs.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          ) : (
            <strong>{report?.name}</strong>
          )}
          <StageChoice />
          <Button label="Check a new version" icon={FileUp} onClick={choose} />
        </div>
        <Code editor={listing} />
      </section>
      <Results {...current} showLine={showLine} />
    </div>
  );
}
