# Breaks: item-behind-villain unwinnable
#
# Lesson: the game ends in the villain's room, so no route passes it. The Mint can be reached only through the
# Dentist's Chair, and walking in there without the Mint loses the game.
# Fix: give the Recovery Room a second door, such as `north: Recovery Room` in the X-ray Room.
title: Open Wide
theme: A check-up that is six years late
story: Gather the evidence that you have been looking after your teeth, then face the Dentist.
start: Street
villain: {name: The Dentist, room: Dentist's Chair}
rooms:
  Street:
    exits: {north: Reception}
  Reception:
    item: Appointment Card
    exits: {north: Waiting Room, west: Cloakroom}
  Cloakroom:
    item: Toothbrush
    exits: {north: Washroom}
  Washroom:
    item: Floss
    exits: {east: Waiting Room}
  Waiting Room:
    item: Old Magazine
    exits: {north: Dentist's Chair, east: X-ray Room}
  X-ray Room:
    item: Lead Apron
  Dentist's Chair:
    exits: {east: Recovery Room}
  Recovery Room:
    item: Mint
