# The rubric for the pitch assignment, and the one that `roomwright grade` uses for a pitch by default.
# To make it yours, copy it, change it, and pass it as `--rules FILE` to `grade` and to `validate`.
format: 1
title: Game pitch
extends: pitch

minimum: {rooms: 8, items: 6}

# Each rule may be made an error, a warning, or off. Only errors cost points.
rules:
  unreachable-room: warning
  dead-end: warning

criteria:
  Theme and story:
    points: 10
    rules: [missing-story]
  Enough rooms:
    points: 15
    rules: [too-few-rooms]
  Enough items:
    points: 15
    rules: [too-few-items]
  Items in their places:
    points: 20
    each: 5               # lost for each fault, instead of all 20 for the first
    rules: [item-in-start-room, item-in-villain-room, room-without-item, too-many-items]
  The villain can be beaten:
    points: 25
    rules: [missing-villain, unwinnable, item-behind-villain, unreachable-item, unreachable-villain, too-few-turns]
  Plays as the assignment asks:
    points: 15
    rules:
      - non-compass-exit
      - item-not-needed
      - win-count-mismatch
      - playtest          # each failed check of `grade --playtest`
      - others            # every error that no other criterion lists
