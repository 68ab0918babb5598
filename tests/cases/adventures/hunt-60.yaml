kind: quest
goal: Bank every treasure, then retire.
start: Room 1
limits: {carry: 7}
flags: [open1, open2, open3, open5, open6]
counters:
  score: {max: 10}
  lamp: {start: 342, max: 342, per_move: -1, lose_at: 0}
rooms:
  Room 1:
    exits:
      south: {to: Room 2}
      east: {to: Room 4}
      west: {to: Room 6}
    items: [Key 2, Trinket 2]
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
    - name: bank Treasure 6
      when: has Treasure 6
      do: [remove Treasure 6, score += 1]
    - name: bank Treasure 7
      when: has Treasure 7
      do: [remove Treasure 7, score += 1]
    - name: bank Treasure 8
      when: has Treasure 8
      do: [remove Treasure 8, score += 1]
    - name: bank Treasure 9
      when: has Treasure 9
      do: [remove Treasure 9, score += 1]
    - name: bank Treasure 10
      when: has Treasure 10
      do: [remove Treasure 10, score += 1]
    - name: retire
      when: score >= 10
      do: [win]
  Room 2:
    exits:
      east: {to: Room 3}
  Room 3:
    exits:
      south: {to: Room 5}
      east: {to: Room 13, when: open2}
    actions:
    - name: unlock door 2
      when: has Key 2
      do: [remove Key 2, set open2]
  Room 4: null
  Room 5:
    exits:
      east: {to: Room 7, when: open1}
    items: [Key 3]
    actions:
    - name: pull lever 1
      when: not open1
      do: [set open1]
    - name: push lever 1
      when: open1
      do: [clear open1]
  Room 6: null
  Room 7:
    exits:
      south: {to: Room 8}
  Room 8:
    exits:
      east: {to: Room 9}
      west: {to: Room 12}
  Room 9:
    exits:
      south: {to: Room 10}
    items: [Treasure 4, Trinket 11]
  Room 10:
    exits:
      south: {to: Room 11}
  Room 11: null
  Room 12: null
  Room 13:
    exits:
      east: {to: Room 14}
      north: {to: Room 15}
  Room 14: null
  Room 15:
    exits:
      north: {to: Room 16}
      east: {to: Room 17}
  Room 16:
    exits:
      west: {to: Room 18}
  Room 17: null
  Room 18:
    exits:
      north: {to: Room 19, when: open3}
    actions:
    - name: unlock door 3
      when: has Key 3
      do: [remove Key 3, set open3]
  Room 19:
    exits:
      north: {to: Room 20}
      west: {to: Room 24}
  Room 20:
    exits:
      east: {to: Room 21}
      north: {to: Room 22}
    items: [Key 4]
  Room 21:
    exits:
      north: {to: Room 23}
  Room 22:
    exits:
      east: {to: Room 23}
    items: [Treasure 6]
  Room 23:
    actions:
    - name: pull lever 5
      when: not open5
      do: [set open5]
    - name: push lever 5
      when: open5
      do: [clear open5]
  Room 24:
    exits:
      west: {to: Room 25, when: has Key 4}
  Room 25:
    exits:
      south: {to: Room 26}
      north: {to: Room 27}
      west: {to: Room 28}
    items: [Trinket 3]
  Room 26:
    exits:
      east: {to: Room 29}
  Room 27:
    exits:
      west: {to: Room 31, when: open5}
  Room 28:
    exits:
      south: {to: Room 30}
  Room 29:
    items: [Key 6]
  Room 30:
    exits:
      east: {to: Room 26}
  Room 31:
    exits:
      north: {to: Room 32}
  Room 32:
    exits:
      west: {to: Room 33}
    items: [Treasure 2, Treasure 9]
  Room 33:
    exits:
      west: {to: Room 34}
      north: {to: Room 35}
    items: [Treasure 10, Trinket 9]
  Room 34:
    exits:
      west: {to: Room 36}
    items: [Key 7, Trinket 12]
  Room 35: null
  Room 36:
    exits:
      north: {to: Room 37, when: open6}
      west: {to: Room 43, when: has Key 7}
    actions:
    - name: unlock door 6
      when: has Key 6
      do: [remove Key 6, set open6]
  Room 37:
    exits:
      north: {to: Room 38}
      west: {to: Room 40}
    items: [Treasure 5]
  Room 38:
    exits:
      west: {to: Room 39}
  Room 39: null
  Room 40:
    exits:
      west: {to: Room 41}
  Room 41:
    exits:
      south: {to: Room 42}
      north: {to: Room 49, when: has Key 8}
  Room 42:
    items: [Key 8]
  Room 43:
    exits:
      south: {to: Room 44}
  Room 44:
    exits:
      east: {to: Room 45}
      west: {to: Room 46}
    items: [Treasure 3]
  Room 45:
    exits:
      south: {to: Room 47}
  Room 46: null
  Room 47:
    exits:
      west: {to: Room 48}
    items: [Trinket 1]
  Room 48:
    items: [Trinket 8]
  Room 49:
    exits:
      west: {to: Room 50}
      north: {to: Room 51}
  Room 50:
    exits:
      south: {to: Room 53}
    items: [Trinket 13]
  Room 51:
    exits:
      north: {to: Room 52}
      east: {to: Room 54}
    items: [Trinket 4]
  Room 52:
    items: [Trinket 10]
  Room 53:
    items: [Key 9, Trinket 6]
  Room 54:
    exits:
      east: {to: Room 55, when: has Key 9}
    items: [Treasure 7]
  Room 55:
    exits:
      east: {to: Room 56}
      north: {to: Room 57}
    items: [Trinket 5]
  Room 56:
    exits:
      east: {to: Room 59}
  Room 57:
    exits:
      west: {to: Room 58}
    items: [Trinket 7]
  Room 58:
    items: [Treasure 8]
  Room 59:
    exits:
      south: {to: Room 60}
    items: [Treasure 1]
  Room 60: null
