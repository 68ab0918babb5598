start: Hall
villain: {name: Ogre, room: Lair}
rooms:
  Hall: {north: Den, east: Lair}
  Den: {west: Loft, item: Rope}
  Loft: {item: Old Lamp}
  Lair:
