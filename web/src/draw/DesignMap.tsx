// The map of the design that is being edited.
import { CircleAlert, Sparkles } from "lucide-preact";
import type { JSX } from "preact";

import type { Door, Outline, Place, Severity } from "../engine/protocol";
import { ARROW_KEYS } from "../map/geometry";
import { focusPlace, MapCanvas } from "../map/MapCanvas";
import { checked, isBroken, outline } from "../state/analysis";
import { deleteRoom, extend } from "../state/changes";
import { create, library, openId } from "../state/library";
import { site } from "../state/site";
import { naming, selected, spotlight, tour, tourStep, view } from "../state/view";
import { showInText, showLine } from "../text/reveal";
import { Button } from "../ui/Button";
import { openMenu } from "../ui/Menu";
import { faultsOf } from "../verdict/headline";
import { TourBar } from "../verdict/TourBar";
import { Glance } from "../verdict/VerdictPanel";
import { Handles } from "./Handles";
import { roomMenu, sideMenu } from "./menus";
import { NameCard } from "./NameCard";

export function DesignMap(): JSX.Element {
  return (
    <section class="stage" aria-label="Map" data-stale={isBroken.value}>
      <Banner />
      {outline.value ? <Canvas key={openId.value} design={outline.value} /> : <div class="map" />}
      {tour.value ? <TourBar tour={tour.value} /> : view.value === "draw" && <Glance />}
    </section>
  );
}

function Banner(): JSX.Element | null {
  if (isBroken.value) {
    const fault = checked.value?.verdict.findings[0];
    return (
      <div class="banner bad">
        <CircleAlert aria-hidden />
        <p>The text has a mistake, so {outline.value ? "this is the last map that worked" : "there is no map yet"}.</p>
        {fault && <Button label={`Go to line ${fault.line}`} onClick={() => showInText(fault)} />}
      </div>
    );
  }
  if (library.value.some(({ id }) => id === openId.value) || view.value !== "draw" || tour.value) return null;
  return (
    <div class="banner">
      <Sparkles aria-hidden />
      <p>
        <strong>This is an example.</strong> Change it as you like, or begin with one room.
      </p>
      <Button label="Start blank" onClick={() => void create(site.about.starters.blank)} />
    </div>
  );
}

function faultsByRoom(): Map<string, Severity> {
  const faults = new Map<string, Severity>();
  for (const { rooms, severity } of checked.value ? faultsOf(checked.value.verdict) : []) {
    for (const room of rooms) if (faults.get(room) !== "error") faults.set(room, severity);
  }
  return faults;
}

function Canvas({ design }: { design: Outline }): JSX.Element {
  const walked = tour.value?.steps.slice(0, tourStep.value + 1) ?? [];
  const here = walked.at(-1)?.place;
  const [visited, taken] = [new Set(walked.map((step) => step.place)), new Set(walked.flatMap((step) => step.bag))];
  const hops = new Set(walked.map((step, index) => `${walked[index - 1]?.place}\n${step.place}`));
  const [faults, chosen, lit] = [faultsByRoom(), selected.value, spotlight.value];
  const canDraw = design.rooms.length > 0 && !isBroken.value && !tour.value;
  const roomAt = (name: string | null): Outline["rooms"][number] | undefined =>
    design.rooms.find((room) => room.name === name);
  const beingNamed = canDraw ? roomAt(naming.value) : undefined;

  const select = ({ name }: Place): void => {
    const room = roomAt(name);
    selected.value = room?.name ?? null;
    if (room && view.value === "text" && !isBroken.value) showLine(room.line);
  };
  const onKey = (place: Place, event: KeyboardEvent): void => {
    const side = roomAt(place.name)?.sides.find(({ direction }) => direction === ARROW_KEYS[event.key]);
    if (event.key === "Enter" || event.key === "F2") [selected.value, naming.value] = [place.name, place.name];
    else if (event.key === "Delete" || event.key === "Backspace") {
      void deleteRoom(place.name).then(() => requestAnimationFrame(() => focusPlace(selected.value)));
    } else if (event.shiftKey && side?.to === null) void extend(place.name, side);
    else return;
    event.preventDefault();
  };
  const onDoor = ({ from, to, direction }: Door, event: MouseEvent): void => {
    const room = roomAt(from);
    const side = room?.sides.find((it) => it.direction === direction);
    if (room && side) openMenu(event, `The door from ${from} to ${to}`, sideMenu(design, room, side));
  };
  const onMenu = (place: Place, event: MouseEvent): void => {
    event.preventDefault();
    select(place);
    // Some systems ask for the menu while the button is still down, and its release would close the menu again.
    const { currentTarget, clientX, clientY } = event;
    const open = (): void => openMenu({ currentTarget, clientX, clientY }, place.name, roomMenu(place.name));
    if (event.buttons === 0) open();
    else addEventListener("pointerup", () => setTimeout(open), { once: true });
  };

  return (
    <MapCanvas
      map={design.map}
      label={design.rooms.length > 0 ? "Rooms. The arrow keys move between them." : "The board of one game"}
      margin={design.rooms.length > 0 ? 44 : 12}
      focus={here ?? lit[0] ?? chosen}
      here={here}
      marks={({ name }) =>
        tour.value
          ? { isHere: name === here, isVisited: visited.has(name), taken }
          : { fault: faults.get(name), isSelected: name === chosen, isLit: lit.includes(name) }
      }
      isWalked={({ from, to }) => hops.has(`${from}\n${to}`) || hops.has(`${to}\n${from}`)}
      onPick={(place, event) => {
        select(place);
        if (event.detail === 2 && canDraw) naming.value = place.name;
      }}
      {...(design.rooms.length > 0 && { onReach: select })}
      onBlank={() => (selected.value = null)}
      {...(canDraw && { onKey, onDoor, onMenu })}
      inMap={(stage) => canDraw && <Handles rooms={design.rooms} {...stage} />}
      overMap={(stage) => beingNamed && <NameCard key={beingNamed.name} room={beingNamed} {...stage} />}
    />
  );
}
