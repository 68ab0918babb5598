# A plain pitch in which any three of four copies will do.
title: The Orchard
start: Gate
items: {Apple: {copies: 4, description: It is red.}}
villain: {name: The Farmer, room: Barn, needs: [Apple, Apple, Apple]}
rooms:
  Gate: {north: Barn, east: Near Tree, west: Stump}
  Near Tree: {items: [Apple, Apple], east: Far Tree}
  Far Tree: {item: Apple}
  Stump: {item: Apple}
  Barn:
