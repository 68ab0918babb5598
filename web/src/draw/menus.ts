// What can be done to a room or to one of its sides. The map and the side panel offer the same.
import {
  ArrowLeft,
  ArrowLeftRight,
  ArrowRight,
  Flag,
  Link2,
  Pencil,
  Plus,
  Scissors,
  Skull,
  Trash2,
} from "lucide-preact";

import type { Outline, Room, Side } from "../engine/protocol";
import { addRoom, deleteRoom, join, setDoor, setStart, setVillain } from "../state/changes";
import { naming } from "../state/view";
import type { MenuItem } from "../ui/Menu";

export function sideMenu({ rooms }: Outline, { name }: Room, side: Side): MenuItem[] {
  if (side.to !== null) {
    const ways = [
      ["both", "Both ways", ArrowLeftRight],
      ["out", `One way, to ${side.to}`, ArrowRight],
      ["in", `One way, to ${name}`, ArrowLeft],
    ] as const;
    return [
      ...ways.map(([way, label, icon]) => ({
        label,
        icon,
        isChosen: side.way === way,
        run: () => setDoor(name, side, way),
      })),
      {
        label: "Cut this door",
        icon: Scissors,
        isDangerous: true,
        startsGroup: true,
        run: () => setDoor(name, side, null),
      },
    ];
  }
  const isFree = (other: Room): boolean => other.sides.some((it) => it.direction === side.opposite && it.to === null);
  const others = rooms.filter((other) => other.name !== name && isFree(other)).map((other) => other.name);
  const nearestFirst = others.toSorted((a, b) => Number(b === side.neighbour) - Number(a === side.neighbour));
  return [
    { label: "Add a new room", icon: Plus, run: () => addRoom(name, side.direction) },
    ...nearestFirst.map((other, index) => ({
      label: `Join to ${other}`,
      icon: Link2,
      startsGroup: index === 0,
      run: () => join(name, side.direction, other),
    })),
  ];
}

export function roomMenu(name: string): MenuItem[] {
  return [
    { label: "Rename", icon: Pencil, run: () => (naming.value = name) },
    { label: "Start the game here", icon: Flag, run: () => setStart(name) },
    { label: "Put the villain here", icon: Skull, run: () => setVillain(name, true) },
    { label: "Delete this room", icon: Trash2, isDangerous: true, startsGroup: true, run: () => deleteRoom(name) },
  ];
}
