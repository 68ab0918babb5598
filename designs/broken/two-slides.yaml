# Breaks: unwinnable
#
# Lesson: each item can be reached, but that does not mean that one player can reach them all. Each slide leads to an
# item and on to the Lifeguard, but nobody can ride both.
# Fix: let the player climb back, by taking `one_way` off both slides. Take it off one, and see what is left.
title: No Running
theme: A water park at closing time
story: Round up your belongings before you explain yourself to the Lifeguard.
start: Turnstile
villain: {name: The Lifeguard, room: Tall Chair}
rooms:
  Turnstile:
    exits: {south: Lockers}
  Lockers:
    item: Towel
    exits: {south: Top Deck, east: Snack Bar, west: Showers}
  Snack Bar:
    item: Wallet
  Showers:
    item: Goggles
  Top Deck:
    item: Rubber Ring
    exits:
      west: {to: Red Pool, one_way: true}
      east: {to: Blue Pool, one_way: true}
  Red Pool:
    item: Left Flipper
    exits: {south: Tall Chair}
  Blue Pool:
    item: Right Flipper
    exits: {south: Footbath}
  Footbath:
    item: Verruca Sock
    exits: {west: Tall Chair}
  Tall Chair:
