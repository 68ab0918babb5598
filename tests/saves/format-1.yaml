# The design that format-1.save was played in. It uses every part of a design that a save's fingerprint covers.
kind: quest
title: The Dig
goal: Find some $metal, then wake the Mole.
start: Camp
villain: {name: The Mole, room: Lair, needs: [Rope]}
random: {metal: [Gold, Tin]}
limits: {turns: 30, carry: 3}
flags: [warned]
counters:
  air: {start: 40, max: 40, per_move: -1, lose_at: 0}
items:
  Rope: {description: Frayed., weight: 2}
  Gold:
  Tin:
types:
  underground:
    description: Earth on all sides.
    on_enter:
      - {once: true, do: set warned, say: The roof creaks.}
actions:
  - name: dig
    when: in Cave
    do: air -= d4
    roll:
      - {odds: 3, do: give $metal}
      - {say: Only mud.}
    then:
      - {when: air < 3, do: go Camp}
rooms:
  Camp:
    item: Rope
    exits:
      down: {to: Cave, when: has Rope, blocked: It is a long drop.}
  Cave:
    type: underground
    exits: {east: Lair}
  Lair:
