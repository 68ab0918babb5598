// The panel beside the map: the room that is selected, or else the story.
import { ArrowLeft, ArrowLeftRight, ArrowRight, ChevronDown, Flag, Plus, Skull, Trash2, X } from "lucide-preact";
import type { JSX } from "preact";

import type { Outline, Room, Side } from "../engine/protocol";
import { isBroken, outline } from "../state/analysis";
import * as change from "../state/changes";
import { openId } from "../state/library";
import { selected, selectedRoom, view } from "../state/view";
import { Button } from "../ui/Button";
import { Choice } from "../ui/Choice";
import { Field } from "../ui/Field";
import { openMenu } from "../ui/Menu";
import { capitalised } from "../ui/words";
import { sideMenu } from "./menus";

const TABS = [
  ["story", "Story"],
  ["room", "Room"],
] as const;

export function Inspector(): JSX.Element {
  const [design, room] = [outline.value, selectedRoom.value];
  return (
    <section class="panel inspector" aria-label="Details">
      {design && (
        <fieldset key={openId.value} class="stack" disabled={isBroken.value}>
          {design.start !== null && (
            <Choice
              label="What to edit"
              options={TABS}
              value={room ? "room" : "story"}
              onChange={(tab) => (selected.value = tab === "room" ? design.start : null)}
            />
          )}
          {room ? (
            <RoomForm key={design.rooms.indexOf(room)} design={design} room={room} />
          ) : (
            <StoryForm design={design} />
          )}
        </fieldset>
      )}
    </section>
  );
}

function StoryForm({ design: { texts, kind, villain } }: { design: Outline }): JSX.Element {
  const prose = (
    key: keyof typeof texts,
  ): { value: string; isProse: true; save: (words: string) => Promise<boolean> } => ({
    value: texts[key],
    isProse: true,
    save: (words) => change.write(key, words),
  });
  return (
    <>
      <Field label="Title" {...prose("title")} />
      <Field label="Your name" placeholder="Printed on the documents" {...prose("author")} />
      <Field label="Theme" id="theme" rows={2} placeholder="Where and when is it set?" {...prose("theme")} />
      <Field label="Storyline" rows={5} placeholder="What must the player do, and why?" {...prose("story")} />
      {(kind !== "pitch" || texts.goal !== "") && (
        <Field label="Goal" rows={2} placeholder="Shown before play starts" {...prose("goal")} />
      )}
      {villain && <VillainName name={villain.name} />}
      {kind === "pitch" ? (
        <p class="hint">
          Click <Plus aria-label="plus" role="img" /> beside a room to add one. Click a room to change it, or a door to
          cut or reverse it.
        </p>
      ) : (
        <div class="hint stack">
          <p>
            {kind === "quest" ? "A quest's locks, actions and counters" : "A cavern's size, dragons and traps"} are
            written as text.
          </p>
          <Button label="Edit the text" onClick={() => (view.value = "text")} />
        </div>
      )}
    </>
  );
}

function VillainName({ name }: { name: string }): JSX.Element {
  return (
    <Field label="The villain's name" placeholder="Who is waiting?" value={name} isProse save={change.nameVillain} />
  );
}

function RoomForm({ design, room }: { design: Outline; room: Room }): JSX.Element {
  const { name } = room;
  const villain = design.villain?.room === name ? design.villain : null;
  return (
    <>
      <Field label="Name" value={name} save={(typed) => change.renameRoom(name, typed)} />
      <div class="roles">
        <Button
          label="Start"
          icon={Flag}
          data-role="start"
          aria-pressed={design.start === name}
          onClick={() => void change.setStart(name)}
        />
        <Button
          label="Villain"
          icon={Skull}
          data-role="villain"
          aria-pressed={villain !== null}
          onClick={() => void change.setVillain(name, !villain)}
        />
      </div>
      {villain && <VillainName name={villain.name} />}
      <fieldset class="group">
        <legend>{room.items.length > 1 ? "Items" : "Item"}</legend>
        {[...room.items, undefined].map((item, index) => (
          <div key={index} class="item-row" data-empty={item === undefined}>
            <Field
              label={item === undefined ? "Add an item" : `Item ${index + 1}`}
              hidesLabel
              placeholder={index > 0 ? "Add another" : "Add an item"}
              value={item ?? ""}
              save={(typed) => change.setItem(name, item, typed)}
            />
            {item !== undefined && (
              <Button
                label={`Remove ${item}`}
                icon={X}
                look="icon"
                onClick={() => void change.setItem(name, item, "")}
              />
            )}
          </div>
        ))}
      </fieldset>
      <fieldset class="group">
        <legend>Doors</legend>
        <div class="sides">
          {room.sides.map((side) => (
            <SideButton key={side.direction} design={design} room={room} side={side} />
          ))}
        </div>
      </fieldset>
      {room.description === null ? (
        <p class="note">The description of this room changes as the game goes on. Edit it in the text.</p>
      ) : (
        <Field
          label="Description"
          rows={2}
          placeholder="What does the player see?"
          value={room.description}
          isProse
          save={(typed) => change.describe(name, typed)}
        />
      )}
      <Button
        label="Delete this room"
        icon={Trash2}
        look="quiet"
        data-dangerous
        onClick={() => void change.deleteRoom(name)}
      />
    </>
  );
}

const WAYS = {
  both: [ArrowLeftRight, "both ways"],
  out: [ArrowRight, "one way, to"],
  in: [ArrowLeft, "one way, from"],
} as const;

function SideButton({ design, room, side }: { design: Outline; room: Room; side: Side }): JSX.Element {
  const [Icon, words] = side.way ? WAYS[side.way] : [Plus, ""];
  const direction = capitalised(side.direction);
  return (
    <button
      type="button"
      aria-haspopup="menu"
      data-empty={side.to === null}
      onClick={(event) => openMenu(event, `${direction} of ${room.name}`, sideMenu(design, room, side))}
    >
      <span class="direction">{direction}</span> <Icon aria-hidden />
      <span class="unseen">{words}</span> <span class="to">{side.to ?? "No door"}</span>
      <ChevronDown aria-hidden />
    </button>
  );
}
