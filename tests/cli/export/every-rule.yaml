# Every form of condition, effect and rule, under names that a compiler would choke on.
kind: quest
title: 'The "Works" \ {{ 1 }} ??/ */'
goal: Ring the $metal bell with the $tool, for $5.
story: "One line,\nand another that runs on for long enough to be cut into several pieces of source, with the $tool in the middle of it and the $metal"
start: class
random:
  tool: [Café Crème, 账本, errno]
  metal: [tin, 'i"ron\']
  sides: [d4, 2d3, 1]
  sign: [has Anvil, not int]
  deed: [give anvil, set linux]
limits: {turns: 60, carry: 4}
carrying: [NULL2]
flags: [int, linux, 开]
counters:
  while: {start: 40, min: -3, max: 40, per_move: -1, lose_at: -3}
  heat: {max: 12, lose_at: 12}
  steps: {max: 5, per_move: 2}
items:
  Café Crème: {description: Goes with $metal., weight: 2}
  NULL2: {weight: 0}
  Anvil: {weight: 4}
  Mayor’s Seal:
villain: {name: '%s "the" \n', room: 101, needs: [Anvil]}
types:
  Space:
    description: Wide and $metal.
    on_enter:
      - {once: true, do: heat += $sides, say: 'Hot???!'}
      - {when: [has Anvil, not linux], do: [go class, set linux]}
      - {when: heat > 3, do: heat -= d2}
    actions:
      - {name: rummage, once: true, do: give $tool}
      - {name: rummage, roll: [{odds: 3, do: give Anvil}, {do: place Mayor’s Seal}, {odds: 2}]}
  plain:
actions:
  - {name: polish the $metal, once: true, do: [set 开, steps = 1]}
  - {name: Rummage, when: not in class, do: [remove $tool, clear int]}
  - {name: assert}
  - {name: ÉCOUTE, when: [not heat >= 9, not metal is tin, steps <= 4], do: [heat = 2d4, go 地下]}
rooms:
  class:
    items: [Café Crème, errno]
    exits:
      north: Game
      ne: {to: 地下, when: [not has $tool, not steps == 2], blocked: Not with the $tool.}
      up: {to: 'R&D <Lab> "B" \', when: not heat < 1}
      down: class
  Game:
    type: Space
    exits: {west: 地下, se: {to: 101, when: 开}}
    on_enter:
      - {do: set int}
      - {once: true, when: not has $tool, do: [place $tool, while -= 2d2]}
    actions:
      - {name: rummage, when: [steps < 4, metal is tin], do: steps += 9}
  地下:
    type: Space
    item: 账本
    exits: {nw: 'R&D <Lab> "B" \'}
  'R&D <Lab> "B" \':
    type: plain
    actions:
      - name: ring the $metal bell
        when: has $tool
        do: heat += d3
        roll: [{do: go Game, say: Flung.}, {odds: 4}]
        then:
          - {when: [int, in Game], do: lose}
          - {when: [开, heat > 4], do: [win, give Anvil], say: It rings.}
          - {do: remove NULL2}
      - {name: weigh, when: not $sign, do: $deed}
      - {name: leap, when: linux, do: go 101}
  101:
