// What reading a program finds and what playing it finds, in one form.
import type { Finding, Lesson, Mark, PlaytestCheck, ProgramReport } from "../engine/protocol";
import { site } from "../state/site";

export interface Issue {
  name: string;
  mark: Exclude<Mark, "met">;
  message: string;
  help: string;
  line: number | undefined;
  transcript: string | undefined;
  lesson: Lesson | undefined;
}

const COMPARISON = "differs-from-design";

function ofFinding({ rule, severity, message, help, line }: Finding): Issue {
  return {
    name: rule,
    mark: severity,
    message,
    help,
    line,
    transcript: undefined,
    lesson: site.about.ruleLessons[rule],
  };
}

function ofCheck({ name, status, detail, help = "", line, transcript }: PlaytestCheck): Issue {
  const mark = status === "fail" ? "error" : "undecided";
  return { name, mark, message: detail, help, line, transcript, lesson: site.about.checkLessons[name] };
}

export function issuesOf({ verdict, playtest }: ProgramReport): { faults: Issue[]; differences: Issue[] } {
  const found = verdict.findings.map(ofFinding);
  const unmet = playtest?.checks.filter(({ status }) => status === "fail" || status === "inconclusive") ?? [];
  // A program that is not valid Python is reported by both.
  const played = unmet.map(ofCheck).filter(({ message }) => !found.some((issue) => issue.message === message));
  const rank = ({ mark }: Issue): number => ["error", "warning", "undecided"].indexOf(mark);
  return {
    faults: [...played, ...found.filter(({ name }) => name !== COMPARISON)].toSorted((a, b) => rank(a) - rank(b)),
    differences: found.filter(({ name }) => name === COMPARISON),
  };
}
