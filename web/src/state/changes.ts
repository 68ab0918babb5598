// Changes made by drawing. The engine writes each into the text, one after another.
import { quick } from "../engine/lane";
import type { Change, Fix, Outline, Room, Side, TextKey, Way } from "../engine/protocol";
import { checked, outline, settled } from "./analysis";
import { announcement, complain, notice } from "./notices";
import { design, edit, replaceText, text, travel } from "./text";
import { follow, naming, selected } from "./view";

let queue: Promise<unknown> = Promise.resolve();

/** Runs work after all that was asked for before it. Gives false if it was refused, and says why. */
export function inTurn(work: () => Promise<void> | void): Promise<boolean> {
  const outcome = queue.then(settled).then(work).then(settled);
  const result = outcome.then(
    () => true,
    (error: unknown) => (complain(error), false),
  );
  queue = result;
  return result;
}

async function apply(changes: Change[], isTyping = false): Promise<void> {
  const before = design.value;
  const after = await quick.ask("change", { design: before, changes });
  if (text.value !== before.text) throw new Error("The design changed at the same moment. Try that again.");
  if (notice.value?.isProblem) notice.value = null;
  replaceText(after, isTyping);
}

/** A change that is still waiting may rename the room, so it is looked up again when its turn comes. */
function inRoom(name: string, work: (room: Room, current: Outline) => Promise<void>): Promise<boolean> {
  const seen = outline.value;
  return inTurn(async () => {
    const [room, current] = [follow(name, seen, outline.value), outline.value];
    if (room && current) await work(room, current);
  });
}

function changeRoom(name: string, changes: (room: string) => Change[], said?: string): Promise<boolean> {
  return inRoom(name, async (room) => {
    await apply(changes(room.name));
    if (said) announcement.value = said;
  });
}

export function step(way: "undo" | "redo"): Promise<boolean> {
  return inTurn(() => {
    if (travel(way)) announcement.value = way === "undo" ? "Undone." : "Redone.";
  });
}

export function applyFix(fix: Fix): void {
  if (checked.value?.text !== text.value) return;
  edit(fix.edits);
  notice.value = { text: `Repaired: ${fix.summary}.`, action: { label: "Undo", run: () => void step("undo") } };
}

export function addRoom(beside: string, direction: string): Promise<boolean> {
  return inRoom(beside, async (room, { freeName }) => {
    const name = freeName ?? "";
    await apply([
      { do: "addRoom", name },
      { do: "join", from: room.name, direction, to: name, bothWays: true },
    ]);
    await settled();
    [selected.value, naming.value] = [name, name];
    announcement.value = `Added a room ${direction} of ${room.name}.`;
  });
}

export function deleteRoom(name: string): Promise<boolean> {
  return inRoom(name, async (room) => {
    await apply([{ do: "deleteRoom", room: room.name }]);
    selected.value = room.sides.find((side) => side.to !== null && side.to !== room.name)?.to ?? null;
    notice.value = { text: `Deleted ${room.name}.`, action: { label: "Undo", run: () => void step("undo") } };
  });
}

export function join(from: string, direction: string, to: string): Promise<boolean> {
  const said = `Joined ${from} to ${to}.`;
  return changeRoom(from, (room) => [{ do: "join", from: room, direction, to, bothWays: true }], said);
}

/** What the button beside a free side of a room does. */
export function extend(room: string, { direction, neighbour }: Side): Promise<boolean> {
  return neighbour === null ? addRoom(room, direction) : join(room, direction, neighbour);
}

/** With no way, the door is cut. */
export function setDoor(name: string, { direction, opposite, to, way: old }: Side, way: Way | null): Promise<boolean> {
  const changes = (room: string): Change[] => {
    if (to === null) return [];
    const [outward, inward] = [
      { from: room, direction, to },
      { from: to, direction: opposite, to: room },
    ];
    if (way === null) return [{ do: "cut", ...(old === "in" ? inward : outward) }];
    return [{ do: "join", ...(way === "in" ? inward : outward), bothWays: way === "both" }];
  };
  return changeRoom(name, changes, way === null ? "Cut the door." : "Changed the door.");
}

function itemChanges(room: string, old: string | undefined, name: string): Change[] {
  if (name.trim() === (old ?? "")) return [];
  if (old === undefined) return [{ do: "addItem", room, name }];
  return [name.trim() === "" ? { do: "removeItem", room, item: old } : { do: "renameItem", item: old, name }];
}

/** Adds an item where there is no old one, and removes it where the name is empty. */
export function setItem(room: string, old: string | undefined, name: string): Promise<boolean> {
  return changeRoom(room, (current) => itemChanges(current, old, name));
}

export function renameRoom(room: string, name: string): Promise<boolean> {
  return changeRoom(room, (current) => [{ do: "renameRoom", room: current, name }]);
}

/** Sets a room's name and its first item, as one step to undo. With `orEither`, a refusal of one leaves the other. */
export function fillRoom(old: Room, name: string, item: string, orEither: boolean): Promise<boolean> {
  return inRoom(old.name, async (room) => {
    const ofItem = itemChanges(room.name, room.items[0], item);
    const ofName: Change[] = name === room.name ? [] : [{ do: "renameRoom", room: room.name, name }];
    try {
      await apply([...ofItem, ...ofName]);
    } catch (error) {
      for (const part of orEither ? [ofItem, ofName] : []) await apply(part).catch(() => undefined);
      throw error;
    }
  });
}

export function setStart(room: string): Promise<boolean> {
  return changeRoom(room, (current) => [{ do: "setStart", room: current }], `The game starts in ${room}.`);
}

/** Switching the villain off in one room and on in another is a way to move them, so the name is kept between. */
let dismissed = { title: "", name: "" };

export function setVillain(name: string, isThere: boolean): Promise<boolean> {
  return inRoom(name, async (room, { villain, texts: { title } }) => {
    const comesBack = isThere && !villain && dismissed.title === title && dismissed.name !== "";
    const changes: Change[] = [{ do: "setVillain", room: isThere ? room.name : null }];
    await apply(comesBack ? [...changes, { do: "nameVillain", name: dismissed.name }] : changes);
    if (!isThere) dismissed = { title, name: villain?.name ?? "" };
    announcement.value = isThere ? `The villain is in ${room.name}.` : "There is no villain.";
  });
}

export function nameVillain(name: string): Promise<boolean> {
  return inTurn(() => apply([{ do: "nameVillain", name }], true));
}

export function describe(room: string, description: string): Promise<boolean> {
  return inRoom(room, (current) => apply([{ do: "describe", room: current.name, text: description }], true));
}

export function write(key: TextKey, words: string): Promise<boolean> {
  return inTurn(() => apply([{ do: "write", key, text: words }], true));
}
