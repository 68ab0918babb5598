# The Pearl can leave its room only through a gap that nothing else fits through, and the way home from there is dark.
kind: quest
start: Camp
limits: {carry: 3}
counters: {score: {max: 9}}
types:
  dark: {on_enter: {when: not has Lamp, do: lose}}
rooms:
  Camp:
    item: Lamp
    east: Tunnel 1
    actions:
      - {name: rub ring, when: not has Pearl, do: go Grotto}
      - {name: retire, when: score >= 9, do: win}
      - {name: bank Gem 1, when: has Gem 1, do: [remove Gem 1, score += 1]}
      - {name: bank Gem 2, when: has Gem 2, do: [remove Gem 2, score += 1]}
      - {name: bank Gem 3, when: has Gem 3, do: [remove Gem 3, score += 1]}
      - {name: bank Gem 4, when: has Gem 4, do: [remove Gem 4, score += 1]}
      - {name: bank Gem 5, when: has Gem 5, do: [remove Gem 5, score += 1]}
      - {name: bank Gem 6, when: has Gem 6, do: [remove Gem 6, score += 1]}
      - {name: bank Gem 7, when: has Gem 7, do: [remove Gem 7, score += 1]}
      - {name: bank Gem 8, when: has Gem 8, do: [remove Gem 8, score += 1]}
      - {name: bank Pearl, when: has Pearl, do: [remove Pearl, score += 1]}
  Tunnel 1: {type: dark, item: Gem 1, east: Tunnel 2}
  Tunnel 2: {type: dark, item: Gem 2, east: Tunnel 3}
  Tunnel 3: {type: dark, item: Gem 3, east: Tunnel 4}
  Tunnel 4: {type: dark, item: Gem 4, east: Tunnel 5}
  Tunnel 5: {type: dark, item: Gem 5, east: Tunnel 6}
  Tunnel 6: {type: dark, item: Gem 6, east: Tunnel 7}
  Tunnel 7: {type: dark, item: Gem 7, east: Tunnel 8}
  Tunnel 8: {type: dark, item: Gem 8, east: Ledge}
  Ledge:
    east:
      to: Grotto
      when: [not has Lamp, not has Gem 1, not has Gem 2, not has Gem 3, not has Gem 4,
             not has Gem 5, not has Gem 6, not has Gem 7, not has Gem 8]
  Grotto:
    item: Pearl
    actions: {name: rub ring, when: not has Pearl, do: go Camp}
