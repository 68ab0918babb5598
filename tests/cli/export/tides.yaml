# Every way in which time passes, `any`, counters that depend on each other, and descriptions that change.
kind: quest
start: Beach
villain: {name: The Crab, room: Burrow, win: collect, needs: [Pearl, Shell]}
limits: {turns: 30, carry: 3}
flags: [seen, warned]
random: {luck: [Shell, Spade]}
counters:
  tide: {max: 4}
  wall: {start: 1, max: 4}
  breath: {start: 24, max: 24, lose_at: 0}
  drift: {min: -2, max: 2, hidden: true}
items:
  Pearl:
    description: [{when: tide > wall, text: "<wet pearl>"}, {text: "<dry pearl>"}]
each_turn:
  - {do: tide += 1, then: {when: tide == 4, do: tide = 0}}
  - {when: [in Pool, tide > wall], do: go Beach, say: A wave throws you back.}
  - {when: not warned, once: true, roll: [{do: set warned}, {do: drift -= 1}]}
  - {when: {any: [in Pool, in Cave]}, do: [breath -= tide, breath += drift]}
  - {when: [in Cave, has $luck, tide == wall], do: give Pearl}
actions:
  - {name: wait}
  - {name: think, turns: 0, roll: [{do: drift += 1}, {do: drift -= 1}]}
types:
  wet:
    description: [{when: tide >= 2, text: "<deep>"}]
  sandy:
    description: "<sand>"
rooms:
  Beach:
    type: sandy
    description: [{when: has Spade, text: "<a hole>"}, {when: seen, text: "<footprints>"}]
    items: [Spade, Shell]
    exits: {east: Pool, south: {to: Burrow, when: [not has Spade, {any: [not tide <= wall, has $luck]}]}}
    actions:
      - {name: build, turns: 3, when: has Spade, do: wall += 1}
      - {name: copy the sea, turns: 0, do: wall = tide}
  Pool:
    type: wet
    description: [{when: not seen, text: "<first sight of $luck>"}, "<pool>"]
    exits: {east: {to: Cave, when: {any: [tide < wall, has Shell]}}}
    on_enter: {do: set seen}
  Cave:
    type: wet
    description: "<cave>"
    actions: {name: slide, turns: 2, do: go Pool}
  Burrow:
