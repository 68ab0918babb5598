# The rubric for the milestone: a first Python program that moves between a few rooms and ends on `exit`.
# It needs `grade --playtest`. To make it yours, copy it, change it, and pass it as `--rules FILE`.
format: 1
title: Milestone
extends: milestone

criteria:
  Moves, refuses mistakes and ends on exit:
    points: 90
    each: 30              # lost for each fault, instead of all 90 for the first
    rules: [playtest]
  No other errors:
    points: 10
    rules: [others]
