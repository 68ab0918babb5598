// Steps through a win or a dead end on the map.
import { ChevronLeft, ChevronRight, Pause, Play, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { tour as openTour, tourStep, type Tour } from "../state/view";
import { Button } from "../ui/Button";

const STEP_MS = 750;

export function TourBar({ tour }: { tour: Tour }): JSX.Element {
  const slider = useRef<HTMLInputElement>(null);
  const [isPlaying, setPlaying] = useState(false);
  const [at, last] = [tourStep.value, tour.steps.length - 1];
  const step = tour.steps[at];
  const go = (to: number): void => {
    setPlaying(false);
    tourStep.value = to;
  };

  useLayoutEffect(() => {
    const opener = document.activeElement;
    slider.current?.focus();
    setPlaying(false);
    return () => {
      if (opener instanceof HTMLElement && document.activeElement?.closest(".tour")) opener.focus();
    };
  }, [tour]);
  useEffect(() => {
    if (at === last) setPlaying(false);
    const timer = isPlaying && at < last ? setTimeout(() => tourStep.value++, STEP_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isPlaying, at, last]);

  const doing = at === 0 ? `Start in ${step?.place}` : step?.command;
  const said = [step?.said, at === last && tour.ending].filter(Boolean).join(" ");
  return (
    <div class="tour" role="group" aria-label={tour.title} data-win={tour.isWin} data-over={at === last}>
      <div class="tour-head">
        <strong>{tour.title}</strong>
        <span>
          Step {at} of {last}
        </span>
        <Button label="Close the walkthrough" icon={X} look="icon" onClick={() => (openTour.value = null)} />
      </div>
      <p class="tour-step">
        <span class="command">{doing}</span> <span class="said">{said}</span>
      </p>
      <div class="tour-controls">
        <Button label="Previous step" icon={ChevronLeft} look="icon" isOff={at === 0} onClick={() => go(at - 1)} />
        <Button
          label={isPlaying ? "Pause" : "Play the steps"}
          icon={isPlaying ? Pause : Play}
          look="icon"
          onClick={() => {
            if (at === last) tourStep.value = 0;
            setPlaying(!isPlaying);
          }}
        />
        <Button label="Next step" icon={ChevronRight} look="icon" isOff={at === last} onClick={() => go(at + 1)} />
        <input
          ref={slider}
          type="range"
          aria-label="Step"
          aria-valuetext={`${at} of ${last}: ${doing}. In ${step?.place}. ${said}`}
          min={0}
          max={last}
          value={at}
          onInput={({ currentTarget }) => go(currentTarget.valueAsNumber)}
          onKeyDown={({ key }) => key === "Escape" && (openTour.value = null)}
        />
      </div>
    </div>
  );
}
