# Breaks: dead-end
#
# Lesson: a game that can be won can still be ruined without telling the player. There is one Coin and two things to
# spend it on, and whoever makes a wish walks about for the rest of the game with no way to win. This is a warning,
# so it fails only under `validate --strict`.
# Fix: let the player fish the Coin out again, or have the wish end the game with `lose`.
kind: quest
title: The Last Ferry
goal: Cross the river before the ferryman goes home.
start: Inn
limits: {turns: 20, carry: 2}
flags: [paid]
items:
  Coin:
types:
  parlour:
    actions:
      - {name: search the sofa, once: true, do: give Coin, say: "A coin, and some things best left there."}
  well:
    actions:
      - {name: make a wish, when: has Coin, do: remove Coin, say: You wish that you had the ferry fare.}
  landing:
    actions:
      - {name: pay the ferryman, when: has Coin, do: [remove Coin, set paid], say: He bites it and nods.}
rooms:
  Inn:
    type: parlour
    exits: {east: Lane}
  Lane:
    exits: {north: Green, east: Jetty}
  Green:
    type: well
  Jetty:
    type: landing
    exits:
      east: {to: Ferry, when: paid, blocked: The ferryman holds out his hand.}
  Ferry:
    exits: {east: Far Bank}
  Far Bank:
    on_enter:
      - {do: win, say: Home in time for tea.}
