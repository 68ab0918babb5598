# The rubric for the cavern assignment, and the one that `roomwright grade` uses for a cavern by default.
# To make it yours, copy it, change it, and pass it as `--rules FILE` to `grade` and to `validate`.
format: 1
title: Cavern design
extends: cavern

criteria:
  The assignment's numbers:
    points: 60
    each: 20              # lost for each number that differs, instead of all 60 for the first
    rules: [differs-from-assignment]
  The pieces fit and the escape can be reached:
    points: 40
    rules: [cavern-too-small, others]     # `others` is every error that no other criterion lists
