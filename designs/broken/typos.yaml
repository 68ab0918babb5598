# Breaks: unknown-direction unknown-key unknown-room
#
# Lesson: a computer reads what you wrote, not what you meant. There are three typos below, and one run
# of `validate` finds them all.
# Fix: correct them by hand, or run `validate --fix` on a copy.
title: The Spelling Bee
theme: A school hall, and an insect who takes it personally
story: Collect the letters that have fallen off the banner, then face the Bee.
start: Playground
villain: {name: The Bee, room: Stage}
rooms:
  Playground:
    exits: {north: Corridor}
  Corridor:
    item: Silent K
    exits: {north: Assembly Hall, west: Libary, east: Canteen}
  Library:
    item: Double L
    exits: {nroth: Staff Room}
  Staff Room:
    item: Apostrophe
  Canteen:
    itme: Spare E
    exits: {north: Gym}
  Gym:
    item: Capital Q
  Assembly Hall:
    item: Hyphen
    exits: {north: Stage}
  Stage:
