# A cavern with the usual keys, and locks that can be picked by thinking.
kind: cavern
title: The Reasonable Dragons
story: >-
  The dragons of this cavern have given up fire and gone into tolls. Their locks were bought cheaply, and cannot help
  telling you whether you are too high or too low. Fill your pockets, tip generously, and mind the drop.
goal: Escape with as many points as you can.
cavern:
  radius: 3
  dragons: 5
  traps: 2
  keys: {up: w, down: s, left: a, right: d}
  treasure: {amount: 150, guesses: 14, hints: true}    # halving the range 14 times always finds one number in 9,000
  bribe: {min: 10, max: 50, reward: 20, penalty: 5}
  trap: {loss: 20}
