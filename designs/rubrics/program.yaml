# The rubric for the finished Python game. Use it with `grade --playtest`, which runs each program.
# To make it yours, copy it, change it, and pass it as `--rules FILE` to `grade`, `validate` and `playtest`.
format: 1
title: Text-based game
extends: program

minimum: {rooms: 8, items: 6}

criteria:
  Enough rooms and items:
    points: 15
    each: 7.5             # lost for each fault, instead of all 15 for the first
    rules: [too-few-rooms, too-few-items]
  Items in their places:
    points: 10
    each: 5
    rules: [item-in-start-room, item-in-villain-room, room-without-item, too-many-items]
  Functions:
    points: 10
    each: 5
    rules: [missing-function]
  The villain can be beaten:
    points: 25
    rules: [missing-villain, unwinnable, item-behind-villain, unreachable-item, unreachable-villain, too-few-turns]
  Plays as the assignment asks:
    points: 40
    each: 10
    rules:
      - playtest          # each failed check of `grade --playtest`
      - others            # every error that no other criterion lists
