// What the engine has proved about the design, and the assignment's checklist.
import { Route, Search } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { Finding, Verdict } from "../engine/protocol";
import { budget, checked, effort, failure, isChecking, searching } from "../state/analysis";
import { announcement, attempt } from "../state/notices";
import { courseRules } from "../state/site";
import { design } from "../state/text";
import { startTour } from "../state/view";
import { Button } from "../ui/Button";
import { Prose, sentence } from "../ui/words";
import { faultsOf, headlineOf, isStillToCome } from "./headline";
import { RuleCard } from "./RuleCard";
import { Headline, Status, Ticked } from "./Status";

/** A verdict that comes sooner than this replaces the last one with no sign of waiting. */
const SLOW_MS = 350;
const SPEAK_AFTER_MS = 1200;

function groupedByRule(findings: readonly Finding[]): [Finding, ...Finding[]][] {
  const groups = new Map<string, [Finding, ...Finding[]]>();
  for (const finding of findings) {
    if (!groups.get(finding.rule)?.push(finding)) groups.set(finding.rule, [finding]);
  }
  return [...groups.values()].toSorted(([a], [b]) => a.severity.localeCompare(b.severity));
}

async function showShortestWin(): Promise<void> {
  const { steps, optimal } = await searching.ask("win", { design: design.value, budget: budget() });
  if (!steps) throw new Error("The search stopped before it found the commands of a win.");
  startTour({ title: optimal ? "The shortest win" : "A way to win", ending: "The game is won.", isWin: true, steps });
}

function useSlow(isBusy: boolean): boolean {
  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    const timer = isBusy ? setTimeout(() => setSlow(true), SLOW_MS) : undefined;
    return () => (clearTimeout(timer), setSlow(false));
  }, [isBusy]);
  return isBusy && isSlow;
}

export function VerdictPanel(): JSX.Element {
  const verdict = checked.value?.verdict;
  const isSlow = useSlow(isChecking.value);
  return (
    <section class="panel verdict stack" aria-label="Verdict" aria-busy={isChecking.value} tabIndex={-1}>
      {failure.value !== null && !isChecking.value ? (
        <Headline mark="undecided" title="There is no verdict" detail={failure.value} />
      ) : verdict && !isSlow ? (
        <Found verdict={verdict} />
      ) : (
        <Headline mark="busy" title="Checking…" detail="You can keep working." />
      )}
    </section>
  );
}

/** The headline alone, which leads to the rest. */
export function Glance(): JSX.Element | null {
  if (!checked.value) return null;
  const [mark, title] = headlineOf(checked.value.verdict);
  return (
    <button type="button" class="glance" onClick={() => document.querySelector<HTMLElement>(".verdict")?.focus()}>
      <Status mark={mark} /> {title}
    </button>
  );
}

function Found({ verdict }: { verdict: Verdict }): JSX.Element {
  const { checklist, winnable } = verdict;
  const [mark, title, detail] = headlineOf(verdict);
  const [isSolving, setSolving] = useState(false);
  const groups = groupedByRule(faultsOf(verdict));
  const done = checklist.filter((line) => line.mark === "met").length;
  const notes = [...verdict.notes, ...(verdict.noVerdict === null ? [] : [verdict.noVerdict])];

  useEffect(() => {
    const timer = setTimeout(() => (announcement.value = `${title}. ${detail}`), SPEAK_AFTER_MS);
    return () => clearTimeout(timer);
  }, [title, detail]);
  const solve = (): void => {
    setSolving(true);
    attempt(showShortestWin().finally(() => setSolving(false)));
  };
  return (
    <>
      <Headline mark={mark} title={title} detail={detail} />
      {winnable === "yes" && (
        <Button label="Show the shortest win" icon={Route} aria-busy={isSolving} isOff={isSolving} onClick={solve} />
      )}
      {notes.map((note) => (
        <p key={note} class="hint">
          <Prose text={sentence(note)} />
        </p>
      ))}
      {verdict.undecidedRules.length > 0 && effort.value < 1000 && (
        <Button label="Search ten times longer" icon={Search} onClick={() => (effort.value *= 10)} />
      )}
      {groups.length > 0 && (
        <div class="part">
          <h3>
            To do <span>{groups.length}</span>
          </h3>
          <ul class="cards">
            {groups.map((group) => (
              <RuleCard key={group[0].rule} findings={group} />
            ))}
          </ul>
        </div>
      )}
      {verdict.loads && checklist.length > 0 && (
        <div class="part">
          <h3>
            {courseRules()?.title ?? "Checklist"}{" "}
            <span>
              {done} of {checklist.length}
            </span>
          </h3>
          <div class="progress" style={{ "--share": String(done / checklist.length) }} />
          <Ticked
            lines={checklist.map((line) => [
              line.mark !== "met" && isStillToCome(line.rule, verdict) ? "next" : line.mark,
              line.statement,
            ])}
          />
        </div>
      )}
    </>
  );
}
