# Breaks: cavern-too-small
#
# Lesson: count the cells before you count the dragons. A cavern of radius 2 has 13 cells. Five hold treasure (the
# start among them), which leaves 8 for 6 dragons, 3 traps and 2 exits.
# Fix: use `radius: 3`, or remove three of them.
kind: cavern
title: Standing Room Only
cavern:
  radius: 2
  dragons: 6
  traps: 3
