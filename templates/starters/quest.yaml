# A quest: rooms of several types, locks, a small bag and a time limit, played from a menu.
# This one works as it is. Make it yours a little at a time, and after each change run:
#
#   roomwright validate FILE --strict    to check it and look for dead ends
#   roomwright play FILE                 to try it
#   roomwright render FILE               for the map, storyboard, pseudocode and flowcharts
#
# A line that starts with # is a comment. Indent with spaces, never tabs.
# Put quotes around any text that has a colon or a # in it, or a comma inside { }.

kind: quest
title: My Quest
# To have your name on the documents, remove the # from the next line.
# author: Your Name
story: The space station is losing air, and you are the last one aboard. Almost.
goal: Launch the escape pod with the $pet.    # shown before play
start: Cabin

random:                   # each game picks one value, and $pet stands for it
  pet: [Cat, Tortoise]

limits:
  turns: 30               # every move, get, drop and action takes a turn
  carry: 2                # the weight that the bag holds; an item weighs 1 unless it says otherwise

flags: [power]            # switches, which are all off at the start

counters:                 # this one is a clock: it falls with each move, and the game is lost at 0
  air: {start: 20, min: 0, max: 20, per_move: -1, lose_at: 0}

items:                    # details, and items that start in no room
  Fuse:
    description: The last one on the station.

# A type is behaviour that rooms share. You need at least 3 in use, each with a rule.
#   `when` tests:  has ITEM, in ROOM, FLAG, COUNTER < 5, RANDOM is VALUE, and `not` before any of them
#   `do` effects:  give, remove or place ITEM, set or clear FLAG, COUNTER += 2 (or -= d6), go ROOM, win, lose
types:
  leaky:
    on_enter:             # runs when the player walks in
      - do: air -= d2     # a two-sided die
        say: Air hisses out through a crack.
  storage:
    actions:              # offered on the menu while `when` is true
      - name: search the lockers
        once: true
        do: give Fuse
        say: You find a fuse under some socks.
  machinery:
    actions:
      - name: fit the fuse
        when: has Fuse
        do: [remove Fuse, set power]
        say: The lights come on.

# You need at least 6 rooms. Write each exit once, and the way back is added for you.
rooms:
  Cabin:
    description: An alarm is ringing, in a tired sort of way.
    exits:
      north: Corridor

  Corridor:
    type: leaky
    exits:
      west: Store
      east: Garden
      north:              # an exit with a lock
        to: Escape Pod
        when: power
        blocked: The door has no power.

  Store:
    type: storage
    exits:
      north: Engine Room

  Engine Room:
    type: machinery

  Garden:
    items: [Cat, Tortoise]

  Escape Pod:
    actions:
      - name: launch
        when: has $pet
        do: win
        say: The pod drops away. The $pet sleeps through it.
