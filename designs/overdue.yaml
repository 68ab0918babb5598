# A pitch in its classic form: collect everything, then face the villain.
title: Overdue
theme: A public library after closing time
story: >-
  The final notice came this morning, edged in black. Your library book is thirty-one years late, and you are fairly
  sure that you never even took it out of the building. Find it, gather whatever might pass for a defence, and present
  yourself at the Returns Desk. The Head Librarian has waited this long. She can wait until you are ready.
start: Porch
villain:
  name: The Head Librarian
  room: Returns Desk

rooms:
  Porch:
    description: Two stone lions flank the door. One of them has seen your record, and will not meet your eye.
    exits: {north: Catalogue Hall}

  Catalogue Hall:
    description: Nine hundred little oak drawers. The one with your name on it has been given an extension.
    item: Library Card
    exits: {north: Reading Room, east: Children's Corner, west: Lost Property}

  Children's Corner:
    description: >-
      The chairs come up to your shin. On the craft table, somebody aged six has left exactly what you need,
      done in crayon on a paper plate.
    item: Brave Face
    exits: {north: Fiction}

  Fiction:
    description: Shelf upon shelf of things that never happened. Surely one of them could have happened to you.
    item: Plausible Excuse
    exits: {west: Reading Room}

  Reading Room:
    description: >-
      Green lamps, and a silence you could stand a spoon in. From the north comes the slow, patient thud of a rubber
      stamp. Do not go that way until you have everything.
    item: Date Stamp
    exits: {north: Returns Desk, west: Map Room}

  Map Room:
    description: A plan of the library hangs on the wall. An arrow says YOU ARE HERE, and under it, in pencil, AT LAST.
    item: Jar of Pennies
    exits: {south: Lost Property, west: Deep Stacks}

  Lost Property:
    description: Four hundred umbrellas, a tuba, and a Mr Finch, who has not been claimed.
    item: Felt Slippers

  Deep Stacks:
    description: >-
      The shelves run on past the last light bulb. One has a short leg, and has been propped level with something
      horribly familiar.
    item: Overdue Book

  Returns Desk:
    description: The stamping stops. A pair of spectacles is lowered, very slightly. "Well?" she whispers.

items:
  Library Card: {description: The child in the photograph has no idea what is coming.}
  Brave Face: {description: It goes on with elastic.}
  Plausible Excuse: {description: "It involves a twin, a flood and a misunderstanding about a llama."}
  Date Stamp: {description: "The wheels turn backwards too, if one is that sort of person."}
  Jar of Pennies: {description: Enough to cover the first two winters.}
  Felt Slippers: {description: You can no longer hear yourself tremble.}
  Overdue Book: {description: "\"Stop Putting Things Off\". Your bookmark is at page 3."}
