kind: quest
goal: Bank every treasure, then retire.
start: Room 1
limits: {carry: 7}
flags: [open1, open2, open3, open4]
counters:
  score: {max: 5}
rooms:
  Room 1:
    exits:
      south: {to: Room 2}
      west: {to: Room 3}
      east: {to: Room 4}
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
      west: {to: Room 7, when: open1}
      east: {to: Room 6}
    items: [Trinket 5, Trinket 7]
    actions:
    - name: unlock door 1
      when: has Key 1
      do: [remove Key 1, set open1]
  Room 3:
    exits:
      west: {to: Room 5}
    items: [Trinket 6]
  Room 4:
    exits:
      south: {to: Room 6}
      east: {to: Room 19, when: open3}
    items: [Key 1]
    actions:
    - name: unlock door 3
      when: has Key 3
      do: [remove Key 3, set open3]
  Room 5: null
  Room 6: null
  Room 7:
    exits:
      south: {to: Room 8}
      west: {to: Room 9}
  Room 8:
    exits:
      south: {to: Room 10}
      east: {to: Room 13, when: open2}
    items: [Key 3]
    actions:
    - name: unlock door 2
      when: has Key 2
      do: [remove Key 2, set open2]
  Room 9:
    exits:
      west: {to: Room 11}
    items: [Trinket 2]
  Room 10:
    items: [Key 2, Trinket 1]
  Room 11:
    exits:
      west: {to: Room 12}
  Room 12:
    exits:
      west: {to: Room 25, when: open4}
    items: [Treasure 3]
  Room 13:
    exits:
      south: {to: Room 14}
      east: {to: Room 15}
  Room 14:
    items: [Treasure 2, Treasure 4]
  Room 15:
    exits:
      south: {to: Room 16}
      east: {to: Room 18}
  Room 16:
    exits:
      south: {to: Room 17}
  Room 17: null
  Room 18: null
  Room 19:
    exits:
      south: {to: Room 20}
      north: {to: Room 21}
      east: {to: Room 22}
  Room 20: null
  Room 21: null
  Room 22:
    exits:
      east: {to: Room 23}
      north: {to: Room 24}
    items: [Treasure 5]
  Room 23: null
  Room 24: null
  Room 25:
    exits:
      north: {to: Room 26}
      west: {to: Room 27}
    actions:
    - name: pull lever 4
      when: not open4
      do: [set open4]
    - name: push lever 4
      when: open4
      do: [clear open4]
  Room 26:
    exits:
      east: {to: Room 28}
    items: [Trinket 4]
  Room 27:
    exits:
      south: {to: Room 29}
    items: [Trinket 3]
  Room 28:
    exits:
      north: {to: Room 30}
  Room 29:
    items: [Treasure 1]
  Room 30: null
