# A pitch: the player collects every item, then faces the villain.
# This one works as it is. Make it yours a little at a time, and after each change run:
#
#   roomwright validate FILE    to check it
#   roomwright play FILE        to try it
#   roomwright render FILE      for the map, storyboard, pseudocode and flowcharts
#
# A line that starts with # is a comment. Indent with spaces, never tabs.
# Put quotes around any text that has a colon or a # in it.

title: My Adventure
# To have your name on the documents, remove the # from the next line.
# author: Your Name
theme: A castle with a dragon problem
story: >-
  A dragon has moved into the throne room and will not discuss it.
  Find the six things you need, then go and make it leave.

start: Gate               # where the player begins; it holds no item

villain:
  name: The Dragon
  room: Throne Room       # walking in ends the game: a win with every item, a loss without

# You need at least 8 rooms and 6 items: one in each room, except the start and the villain's room.
# Exits go north, south, east or west. Write each one once, and the way back is added for you.
#
#                 Throne Room
#                      |
#   Library ----- Great Hall ----- Kitchen
#      |               |
#   Armoury ------ Courtyard ----- Stables
#                      |
#                    Gate
rooms:
  Gate:
    description: The drawbridge is down, and a little burnt.    # a description is optional
    exits:
      north: Courtyard

  Courtyard:
    item: Bucket
    exits:
      north: Great Hall
      east: Stables
      west: Armoury

  Stables:
    item: Boots

  Armoury:
    item: Shield
    exits:
      north: Library

  Library:
    item: Spellbook
    exits:
      east: Great Hall

  Great Hall:
    description: Smoke curls under the door to the north.
    item: Helmet
    exits:
      north: Throne Room
      east: Kitchen

  Kitchen:
    item: Oven Gloves

  Throne Room:
    description: It opens one eye.
