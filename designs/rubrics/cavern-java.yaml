# The rubric that `roomwright grade` uses for a cavern that is handed in as Java. Add `--playtest` to build and play it.
# To make it yours, copy it, change it, and pass it as `--rules FILE`.
# Nothing here checks the scoring or the final map. To mark those by hand, add a criterion with no `rules`.
format: 1
title: Cavern in Java
extends: cavern

criteria:
  The seven methods:
    points: 35
    each: 5               # lost for each fault, instead of all 35 for the first
    rules: [missing-method, wrong-signature, unused-method]
  The methods answer rightly:
    points: 20
    rules: [methods]
  The board and its pieces:
    points: 5
    rules: [differs-from-assignment]
  It compiles and plays to an end:
    points: 20
    rules: [build, commands, valid-input, ending, others]     # `others` is every error that no other criterion lists
  Bad keys and guesses are refused:
    points: 10
    rules: [bad-input]
  The status is shown:
    points: 10
    rules: [status]
