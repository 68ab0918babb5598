# The rubric for the quest assignment, and the one that `roomwright grade` uses for a quest by default.
# To make it yours, copy it, change it, and pass it as `--rules FILE` to `grade` and to `validate`.
format: 1
title: Quest design
extends: quest

minimum: {rooms: 6, types: 3}

# Each rule may be made an error, a warning, or off. Only errors cost points.
rules:
  unreachable-room: warning
  dead-end: warning

criteria:
  A stated goal:
    points: 10
    rules: [missing-goal]
  Enough rooms and types:
    points: 20
    each: 10              # lost for each fault, instead of all 20 for the first
    rules: [too-few-rooms, too-few-types]
  Limits on the bag and on time:
    points: 20
    each: 10
    rules: [missing-carry-limit, missing-time-limit]
  Items and actions matter:
    points: 20
    each: 10
    rules: [no-required-item, no-interaction]
  The quest can be won:
    points: 30
    rules: [unwinnable, others]     # `others` is every error that no other criterion lists
