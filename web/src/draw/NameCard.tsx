import { Check } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Room } from "../engine/protocol";
import { focusPlace, type Stage } from "../map/MapCanvas";
import { fillRoom } from "../state/changes";
import { naming, selected } from "../state/view";
import { Button } from "../ui/Button";

/** Half of its width and height on the screen, as `map.css` makes them. */
export const CARD_REACH = [102, 44] as const;

/** Names a room and its item, right where it stands on the map. */
export function NameCard({ room, places, camera }: Stage & { room: Room }): JSX.Element {
  const [name, item] = [useRef<HTMLInputElement>(null), useRef<HTMLInputElement>(null)];
  const isFinished = useRef(false);
  useLayoutEffect(() => {
    name.current?.focus({ preventScroll: true });
    name.current?.select();
  }, [name]);

  const close = (returnsFocus: boolean): void => {
    isFinished.current = true;
    if (naming.value === room.name) naming.value = null;
    if (returnsFocus)
      requestAnimationFrame(() => document.activeElement === document.body && focusPlace(selected.value));
  };
  const save = async (isSubmitted: boolean): Promise<void> => {
    if (isFinished.current) return;
    isFinished.current = true;
    const isSaved = await fillRoom(room, name.current?.value ?? room.name, item.current?.value ?? "", !isSubmitted);
    // What was typed stays on show if it was refused, so that it can be put right.
    if (isSaved || !isSubmitted) close(isSubmitted);
    else isFinished.current = false;
  };

  const [x, y] = places.get(room.name)?.centre ?? [0, 0];
  const position = { "--left": `${x * camera.zoom + camera.x}px`, "--top": `${y * camera.zoom + camera.y}px` };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Escape") close(true);
  };
  const field = { type: "text", autocomplete: "off", "data-typing": true, onKeyDown } as const;
  return (
    <form
      class="name-card"
      style={position}
      aria-label="Name this room"
      onSubmit={(event) => (event.preventDefault(), void save(true))}
      onFocusOut={({ currentTarget, relatedTarget }) => {
        if (document.hasFocus() && !currentTarget.contains(relatedTarget as Node | null)) void save(false);
      }}
    >
      <input ref={name} aria-label="Room name" defaultValue={room.name} {...field} />
      <input
        ref={item}
        aria-label="Its item"
        placeholder="Its item, if any"
        defaultValue={room.items[0] ?? ""}
        {...field}
      />
      <Button type="submit" label="Done" icon={Check} look="icon" />
    </form>
  );
}
