kind: quest
goal: Bank every treasure, then retire.
start: Room 1
flags: [open1, open2, open3, open4]
counters:
  score: {max: 5}
  lamp: {start: 66, max: 66, per_move: -1, lose_at: 0}
rooms:
  Room 1:
    exits:
      south: {to: Room 2}
      west: {to: Room 4}
    actions:
    - name: bank Treasure 1
      when: has Treasure 1
      do: [remove Treasure 1, score += 1]
    - name: bank Treasure 2
      when: has Treasure 2
      do: [remove Treasure 2, score += 1]
    - name: bank Treasure 3
      when: has Treasure 3
      do: [remove Treasure 3, score += 1]
    - name: bank Treasure 4
      when: has Treasure 4
      do: [remove Treasure 4, score += 1]
    - name: bank Treasure 5
      when: has Treasure 5
      do: [remove Treasure 5, score += 1]
    - name: retire
      when: score >= 5
      do: [win]
  Room 2:
    exits:
      east: {to: Room 3}
  Room 3:
    exits:
      south: {to: Room 5}
    actions:
    - name: pull lever 2
      when: not open2
      do: [set open2]
    - name: push lever 2
      when: open2
      do: [clear open2]
  Room 4:
    exits:
      south: {to: Room 7, when: open1}
      north: {to: Room 19, when: open3}
    actions:
    - name: pull lever 1
      when: not open1
      do: [set open1]
    - name: push lever 1
      when: open1
      do: [clear open1]
    - name: unlock door 3
      when: has Key 3
      do: [remove Key 3, set open3]
  Room 5:
    exits:
      south: {to: Room 6}
      west: {to: Room 13, when: open2}
  Room 6: null
  Room 7:
    exits:
      south: {to: Room 8}
      west: {to: Room 9}
  Room 8:
    exits:
      west: {to: Room 11}
  Room 9:
    exits:
      north: {to: Room 10}
      west: {to: Room 25, when: open4}
      south: {to: Room 11}
    actions:
    - name: unlock door 4
      when: has Key 4
      do: [remove Key 4, set open4]
  Room 10:
    exits:
      west: {to: Room 12}
  Room 11: null
  Room 12:
    items: [Trinket 6]
  Room 13:
    exits:
      south: {to: Room 14}
    items: [Trinket 4]
  Room 14:
    exits:
      west: {to: Room 15}
    items: [Trinket 1]
  Room 15:
    exits:
      west: {to: Room 16}
  Room 16:
    exits:
      west: {to: Room 17}
    items: [Key 3]
  Room 17:
    exits:
      north: {to: Room 18}
    items: [Trinket 2]
  Room 18:
    items: [Trinket 7]
  Room 19:
    exits:
      north: {to: Room 20}
      west: {to: Room 21}
    items: [Treasure 2, Treasure 5, Trinket 5, Trinket 8]
  Room 20:
    items: [Treasure 4]
  Room 21:
    exits:
      north: {to: Room 22}
      west: {to: Room 23}
    items: [Key 4]
  Room 22:
    actions:
    - name: unlock cupboard
      when: has Key 4
      do: [remove Key 4]
  Room 23:
    exits:
      north: {to: Room 24}
  Room 24: null
  Room 25:
    exits:
      west: {to: Room 26}
  Room 26:
    exits:
      north: {to: Room 27}
      south: {to: Room 28}
  Room 27:
    exits:
      west: {to: Room 29}
    items: [Trinket 3]
  Room 28: null
  Room 29:
    exits:
      west: {to: Room 30}
    items: [Treasure 3]
  Room 30:
    items: [Treasure 1]
