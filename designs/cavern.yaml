# The cavern exactly as assigned. Every value here is the default, so `kind: cavern` alone plays the same.
kind: cavern
title: Dragon Cavern
cavern:
  radius: 3
  start: [4, 1]
  dragons: 5
  traps: 3
  keys: {up: w, down: s, right: a, left: d}    # the assignment really does put right on `a` and left on `d`
  treasure: {amount: 100, guesses: 1, hints: false}
  bribe: {min: 10, max: 80, reward: 10, penalty: 10}
  trap: {loss: 30}
