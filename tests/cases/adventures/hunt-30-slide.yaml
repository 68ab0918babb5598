kind: quest
goal: Bank every treasure, then retire.
start: Room 1
limits: {carry: 7}
flags: [open1, open3]
counters:
  score: {max: 5}
rooms:
  Room 1:
    exits:
      north: {to: Room 2}
      south: {to: Room 3}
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
      east: {to: Room 6}
  Room 3:
    exits:
      east: {to: Room 5}
  Room 4:
    items: [Key 1, Key 2]
  Room 5: null
  Room 6:
    exits:
      north: {to: Room 7, when: open1}
      east: {to: Room 19, when: open3}
    actions:
    - name: unlock door 1
      when: has Key 1
      do: [remove Key 1, set open1]
    - name: unlock door 3
      when: has Key 3
      do: [remove Key 3, set open3]
  Room 7:
    exits:
      west: {to: Room 8}
      east: {to: Room 12}
  Room 8:
    exits:
      north: {to: Room 9}
      west: {to: Room 10}
    items: [Trinket 2]
  Room 9:
    exits:
      east: {to: Room 11}
    items: [Trinket 4]
  Room 10: null
  Room 11:
    exits:
      east: {to: Room 13, when: has Key 2}
    items: [Treasure 3]
  Room 12:
    items: [Treasure 2]
  Room 13:
    exits:
      north: {to: Room 14}
  Room 14:
    exits:
      west: {to: Room 15}
  Room 15:
    exits:
      north: {to: Room 16}
  Room 16:
    exits:
      west: {to: Room 17}
    items: [Trinket 3, Trinket 6]
  Room 17:
    exits:
      west: {to: Room 18}
    items: [Trinket 1]
  Room 18:
    exits:
      south: {to: Room 25, when: has Key 4}
    items: [Key 3, Key 4]
  Room 19:
    exits:
      east: {to: Room 20}
      south: {to: Room 22}
  Room 20:
    exits:
      south: {to: Room 21}
      north: {to: Room 23}
  Room 21:
    exits:
      east: {to: Room 24}
  Room 22:
    exits:
      east: {to: Room 21}
  Room 23:
    items: [Treasure 4, Treasure 5]
  Room 24: null
  Room 25:
    exits:
      east: {to: Room 26}
      west: {to: Room 27}
      down: {to: Room 5, one_way: true}
  Room 26: null
  Room 27:
    exits:
      west: {to: Room 28}
      south: {to: Room 30}
    items: [Treasure 1]
  Room 28:
    exits:
      south: {to: Room 29}
  Room 29:
    exits:
      east: {to: Room 30}
  Room 30:
    items: [Trinket 5]
