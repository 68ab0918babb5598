import {
  ArrowDown,
  ArrowLeft,
  ArrowRight,
  ArrowUp,
  CornerDownLeft,
  Hand,
  Lightbulb,
  RotateCcw,
  Undo2,
  type LucideIcon,
} from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

import type { NamedText, Place, Scene } from "../engine/protocol";
import { nextPlace } from "../map/geometry";
import { MapCanvas } from "../map/MapCanvas";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { capitalised } from "../ui/words";
import { game, isThinking, refusal, start, type, type Game } from "./game";

const ICONS: Partial<Record<string, LucideIcon>> = {
  "go north": ArrowUp,
  "go south": ArrowDown,
  "go east": ArrowRight,
  "go west": ArrowLeft,
  "go up": ArrowUp,
  "go down": ArrowDown,
  "go right": ArrowRight,
  "go left": ArrowLeft,
};
const HEADINGS = [
  ["ArrowUp", "go up", [0, -1]],
  ["ArrowDown", "go down", [0, 1]],
  ["ArrowLeft", "go left", [-1, 0]],
  ["ArrowRight", "go right", [1, 0]],
] as const;

export function PlayView({ design }: { design: NamedText }): JSX.Element {
  useEffect(() => {
    if (game.peek()?.design.text !== design.text) start(design);
  }, [design]);
  if (refusal.value !== null) return <Empty title="This game cannot be played yet">{refusal.value}</Empty>;
  return game.value?.design.text === design.text ? <Table current={game.value} /> : <div />;
}

/** A cavern's cells are named by their positions, and labelled by what is in them. */
function isCavern({ map, here }: Scene): boolean {
  return map.places.some((place) => place.name === here && place.label !== place.name);
}

function choose({ choices }: Scene, label: string | undefined): void {
  const choice = choices.find((it) => it.label === label);
  if (choice) type(choice.line, choice.label);
}

/** The move that a click on a place stands for. */
function moveTo({ map, here }: Scene, { name }: Place): string | undefined {
  const ways = map.doors.map((door) =>
    door.from === here && door.to === name ? door.direction : door.to === here && door.from === name && door.back,
  );
  const [way, from] = [ways.find(Boolean), map.places.find((place) => place.name === here)];
  if (typeof way === "string") return `go ${way}`;
  return from && map.doors.length === 0
    ? HEADINGS.find(([, , step]) => nextPlace(map.places, from, step)?.name === name)?.[1]
    : undefined;
}

function Table({ current }: { current: Game }): JSX.Element {
  const { scene } = current;
  return (
    <div class="play">
      <section class="story" aria-label="The game">
        <Transcript log={current.log} />
        <Controls current={current} />
      </section>
      <section class="stage" aria-label="What you have explored">
        <MapCanvas
          key={current.seed}
          map={scene.map}
          label="Places. Choose one that is next to you to go there."
          here={scene.here}
          focus={scene.here}
          marks={({ name }) => ({ isHere: name === scene.here })}
          onPick={(place) => choose(scene, moveTo(scene, place))}
        />
        <div class="bag">
          <span class="turn">Turn {scene.turn}</span>
          {scene.bag.length > 0 && (
            <ul aria-label="Your bag">
              {scene.bag.map((item, index) => (
                <li key={index} class="item">
                  {item}
                </li>
              ))}
            </ul>
          )}
        </div>
      </section>
    </div>
  );
}

function Transcript({ log }: { log: Game["log"] }): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = scroller.current;
    // The last turn is shown from its start, however long it is.
    element?.scrollTo({ top: log.length > 1 ? (element.lastElementChild as HTMLElement).offsetTop - 12 : 0 });
  }, [log]);
  return (
    <div ref={scroller} class="transcript" role="log" aria-label="What has happened" tabIndex={0}>
      {log.map(({ said, reply }, turn) => (
        <div key={turn} class="exchange">
          {said !== null && <p class="typed">{said}</p>}
          {reply.map(({ tone, text }, index) => (
            <p key={index} class={text === "" ? "gap" : `tone-${tone}`}>
              {tone === "victory" || tone === "defeat" ? text.replaceAll(/ ?\*\*\*/g, "") : text}
            </p>
          ))}
        </div>
      ))}
    </div>
  );
}

function Controls({ current: { scene, design, log } }: { current: Game }): JSX.Element {
  const [controls, input] = [useRef<HTMLDivElement>(null), useRef<HTMLInputElement>(null)];
  const isOver = scene.status !== "playing" || scene.hasQuit;
  const hasAids = !isCavern(scene) && !scene.hasQuit;
  useLayoutEffect(() => {
    // The button that was pressed may be gone, and a guess has to be typed.
    const hasKeyboard = matchMedia("(pointer: fine)").matches;
    if (scene.wantsGuess || (log.length === 1 && hasKeyboard)) input.current?.focus();
    else if (document.activeElement === document.body) controls.current?.querySelector("button")?.focus();
  }, [controls, input, scene, log]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const heading = HEADINGS.find(([key]) => key === event.key);
    if (!heading || !isCavern(scene) || input.current?.value) return;
    event.preventDefault();
    choose(scene, heading[1]);
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    if (!input.current?.value.trim()) return;
    type(input.current.value);
    input.current.value = "";
  };
  return (
    <div ref={controls} class="controls" role="presentation" onKeyDown={onKeyDown}>
      <div class="choices" role="group" aria-label="What you can do">
        {isOver ? (
          <Button label="Play again" icon={RotateCcw} look="primary" onClick={() => start(design)} />
        ) : (
          scene.choices.map(({ label, line }) => (
            <Button
              key={label}
              label={capitalised(label)}
              icon={ICONS[label] ?? Hand}
              onClick={() => type(line, label)}
            />
          ))
        )}
      </div>
      <form onSubmit={submit}>
        <input
          ref={input}
          type="text"
          aria-label={scene.wantsGuess ? "Your guess" : "Type a command"}
          placeholder={
            scene.wantsGuess
              ? "Type your guess"
              : isCavern(scene)
                ? "Type a key, or use the arrows"
                : "Or type a command"
          }
          inputMode={scene.wantsGuess ? "numeric" : "text"}
          autocomplete="off"
          autocapitalize="none"
          spellcheck={false}
          disabled={scene.hasQuit}
        />
        <Button type="submit" label="Enter" icon={CornerDownLeft} look="icon" aria-busy={isThinking.value} />
        {hasAids && <Button label="Hint" icon={Lightbulb} look="icon" onClick={() => type("hint")} />}
        {hasAids && <Button label="Take back a turn" icon={Undo2} look="icon" onClick={() => type("undo")} />}
        <Button label="Start again" icon={RotateCcw} look="icon" onClick={() => start(design)} />
      </form>
    </div>
  );
}
