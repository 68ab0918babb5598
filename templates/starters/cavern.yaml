# A cavern: a diamond of cells with treasure, dragons, traps, an escape and a cliff.
# This one works as it is, and every setting is optional. After each change run:
#
#   roomwright validate FILE    to check it
#   roomwright play FILE        to try it
#   roomwright render FILE      for the board, pseudocode and flowcharts
#
# A line that starts with # is a comment. Indent with spaces, never tabs.

kind: cavern
title: My Cavern
# To have your name on the documents, remove the # from the next line.
# author: Your Name

cavern:
  radius: 3         # steps from the centre to a corner: 3 gives 25 cells
  # start: [4, 1]   # row and column, from 1; the default is the left corner
  dragons: 5        # dragons, traps and the two exits get new places in each game
  traps: 3

  keys:             # the assignment's own choice; swap `a` and `d` for the usual layout
    up: w
    down: s
    right: a
    left: d

  treasure:         # a pile lies wherever row and column are both odd
    amount: 100
    guesses: 1      # tries at a number from 1000 to 9999, on each visit
    hints: false    # true says "higher" or "lower", and then 14 guesses are always enough

  bribe:            # a dragon demands between `min` and `max` treasure on every visit
    min: 10
    max: 80
    reward: 10      # points gained for paying
    penalty: 10     # points lost when the player cannot pay

  trap:
    loss: 30        # treasure lost on every visit
