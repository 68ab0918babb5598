# The rubric for the milestone: a first Python program that moves between a few rooms and ends on `exit`.
# Most of its points need `grade --playtest`. To make it yours, copy it, change it, and pass it as `--rules FILE`.
format: 1
title: Milestone
extends: milestone

criteria:
  Moves, refuses mistakes and ends on exit:
    points: 100
    each: 25              # lost for each fault, instead of all 100 for the first
    rules: [playtest, others]
