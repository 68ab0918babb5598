# The rubric that `roomwright grade` uses for a quest that is handed in as C++. Add `--playtest` to build and play it.
# To make it yours, copy it, change it, and pass it as `--rules FILE`.
format: 1
title: Quest in C++
extends: quest

minimum: {rooms: 6, types: 3}

criteria:
  The space classes:
    points: 30
    each: 10              # lost for each fault, instead of all 30 for the first
    rules: [no-abstract-class, too-few-pointers, too-few-types]
  It builds and plays to an end:
    points: 15
    rules: [build, commands, valid-input, ending, others]     # `others` is every error that no other criterion lists
  Bad input is refused:
    points: 10
    rules: [bad-input]
  Memory is used rightly:
    points: 10
    each: 5
    rules: [memory, leaks]

  # Source code cannot show these, so you mark them by hand. The report has the likely lines for each.
  Enough spaces:
    points: 5
    rules: [too-few-rooms]
  A container and a time limit:
    points: 10
    rules: [missing-carry-limit, missing-time-limit]
  A menu and a stated goal:
    points: 5
    rules: [missing-goal]
  Items and actions lead to a win:
    points: 15
    rules: [no-required-item, no-interaction, unwinnable]
