# The rubric for the pitch as it is handed in: a storyboard, a drawn map and two procedures.
# To make it yours, copy it, change it, and pass it as `--rules FILE` to `grade` and to `validate --submission`.
format: 1
title: Storyboard and map
extends: storyboard

minimum: {rooms: 8, items: 6}

criteria:
  Theme and story:
    points: 15
    rules: [missing-story]
  Enough rooms and items:
    points: 20
    each: 10              # lost for each fault, instead of all 20 for the first
    rules: [too-few-rooms, too-few-items]
  Items in their places:
    points: 15
    each: 5
    rules: [item-in-start-room, item-in-villain-room, room-without-item, too-many-items]
  The villain can be beaten:
    points: 20
    rules: [missing-villain, unwinnable, item-behind-villain, unreachable-item, unreachable-villain, too-few-turns]
  Pseudocode or flowcharts:
    points: 20
    each: 10
    rules: [missing-procedure]
  Finished as the assignment asks:
    points: 10
    each: 5
    rules:
      - unfinished-text
      - others            # every error that no other criterion lists
