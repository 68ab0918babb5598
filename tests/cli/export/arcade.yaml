# Every way that a copy can move, from every place that it can be.
kind: quest
title: The Arcade
start: Foyer
limits: {carry: 3, turns: 80}
random: {prize: [Coin, Ticket]}
carrying: [Coin]
items:
  Coin: {copies: 4, description: It is brass.}
  Ticket: {copies: 2, weight: 0}
villain: {name: The Doorman, room: Street, needs: [Coin, Coin, Ticket]}
actions:
  - {name: beg, do: give Coin}
  - {name: spend, do: remove Coin}
  - {name: toss, do: place Coin}
  - {name: juggle, when: not has 2 $prize, do: [place Lamp, give $prize]}
rooms:
  Foyer: {item: Lamp, east: Slots, south: Booth}
  Slots: {items: [Coin, Coin], east: {to: Street, when: has 3 Coin}}
  Booth:
    item: Ticket
    actions: {name: trade, when: has 2 Ticket, do: [remove Ticket, remove Ticket, give Lamp]}
  Street:
