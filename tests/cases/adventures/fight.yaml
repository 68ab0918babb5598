# Fights with dice, and gold that can be wasted before the mail is bought.
kind: quest
start: Town
limits: {turns: 120, carry: 4}
flags: [armed, armoured, open]
items: {Sword: , Mail: , Potion: {copies: 4}, Key: , Fang: }
counters:
  hp: {start: 100, max: 100, lose_at: 0}
  gold: {start: 10, max: 500}
  rat: {start: 20, max: 20}
  wolf: {start: 45, max: 45}
  ogre: {start: 90, max: 90}
  dragon: {start: 200, max: 200}
actions:
  - {name: drink potion, when: has Potion, do: [remove Potion, hp += 30]}
rooms:
  Town: {north: Road, east: Shop, west: Inn}
  Shop:
    actions:
      - {name: buy sword, when: [gold >= 50, not has Sword], do: [gold -= 50, give Sword]}
      - {name: buy mail, when: [gold >= 80, not has Mail], do: [gold -= 80, give Mail]}
      - {name: buy potion, when: gold >= 15, do: [gold -= 15, give Potion]}
      - {name: sell fang, when: has Fang, do: [remove Fang, gold += 60]}
  Inn:
    actions:
      - {name: rest, when: gold >= 5, do: [gold -= 5, hp += 50]}
      - {name: gamble, when: gold >= 10, roll: [{do: gold += 10}, {do: gold -= 10, odds: 2}]}
  Road: {north: Forest, east: Cellar}
  Cellar:
    actions:
      - {name: fight rat, when: rat > 0, do: [rat -= d6, hp -= d4], then: [{when: rat == 0, do: gold += 25}]}
  Forest:
    north: {to: Bridge, when: wolf == 0}
    actions:
      - {name: fight wolf, when: [wolf > 0, has Sword], do: [wolf -= 2d8, hp -= d8], then: [{when: wolf == 0, do: place Fang}]}
      - {name: fight wolf, when: wolf > 0, do: [wolf -= d4, hp -= 2d6], then: [{when: wolf == 0, do: place Fang}]}
  Bridge:
    north: {to: Gate, when: ogre == 0}
    actions:
      - {name: fight ogre, when: [ogre > 0, has Sword], do: [ogre -= 2d8, hp -= 3d6], then: [{when: ogre == 0, do: [place Key, gold += 100]}]}
  Gate:
    north: {to: Lair, when: open}
    actions: {name: unlock gate, when: has Key, do: [remove Key, set open]}
  Lair:
    actions:
      - {name: fight dragon, when: [has Sword, has Mail], do: [dragon -= 2d8, hp -= 5, hp -= d10], then: [{when: dragon == 0, do: win}]}
