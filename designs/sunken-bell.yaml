# A quest with dice and a clock. There are two ways past the octopus: luck, or good manners.
kind: quest
title: The Bell of Low Harbour
theme: A dive to a drowned village
story: >-
  Low Harbour went under the sea in your grandmother's day, church and all, and High Harbour has been late for
  everything ever since. You have a rowing boat, a brass helmet and a borrowed pump. They say that the bell still
  hangs in the tower, and that something with a great many arms has grown fond of it.
goal: Bring the Bell up to the Boat and ring it, without running out of air.
start: Boat

limits: {carry: 4}
flags: [door_open, teapot_found]
counters:
  air: {start: 16, max: 16, per_move: -1, lose_at: 0}
  octopus: {start: 12, max: 12}      # how tight its grip on the bell is

items:
  Bell: {description: "Green with age, and inscribed BETTER LATE.", weight: 3}
  Crowbar: {description: The locksmith's last word., weight: 2}
  Jellyfish: {description: It gives about forty watts when annoyed.}
  Teapot: {description: "Snug, dark and just the size for someone with no bones."}

types:
  surface:
    on_enter:
      - {do: air = 16, say: You open your faceplate and breathe like a person of leisure.}
  current:
    on_enter:
      - roll:
          - {odds: 2, say: "The tide is slack, and a shoal of herring parts to let you by."}
          - {odds: 1, do: air -= d3, say: "The tide bowls you over, and you say something that uses a lot of air."}
  air pocket:
    actions:
      - name: breathe the trapped air
        once: true
        do: air += 2d4
        say: You put your head into the silver bubble under the ceiling. It tastes of sixty years ago.
  lair:
    on_enter:
      - {when: octopus > 0, say: An octopus is wound around the bell. It rolls up several of its sleeves.}
    actions:
      - name: arm-wrestle the octopus
        when: octopus > 0
        do: [octopus -= d6, air -= d2]
        say: You pick an arm and heave.
        then:
          - {when: octopus == 0, do: place Bell, say: "Beaten five arms to three, it lets go and leaves in a cloud of ink."}
      - name: offer the teapot
        when: [octopus > 0, has Teapot]
        do: [remove Teapot, octopus = 0, place Bell]
        say: It looks at the draughty bell. It looks at the teapot. It pours itself in and pulls the lid shut.

rooms:
  Boat:
    type: surface
    description: The pump wheezes. On the cliff, all of High Harbour has turned out to watch, or soon will.
    exits: {down: Market Square}
    actions:
      - name: ring the bell
        when: has Bell
        do: win
        say: >-
          One great green note rolls over the water. Up on the cliff, four hundred people look at one another, realise
          what time it is, and run.

  Market Square:
    description: Your anchor has landed in the horse trough. The smithy is west, the tea room east, the church north.
    exits: {west: Smithy, east: Tea Room, north: Church Lane}

  Smithy:
    type: air pocket
    description: The forge has gone out, understandably. A lobster is minding the shop.
    item: Crowbar

  Tea Room:
    description: The tables are still laid, under a foot of silt. The service is much as it always was.
    actions:
      - name: sift the silt
        when: not teapot_found
        do: air -= 1
        say: You go in up to the elbows.
        roll:
          - {odds: 3, do: [set teapot_found, give Teapot], say: Your fingers close on a spout.}
          - {odds: 1, say: You find a rock cake. It has not changed at all.}
          - {odds: 1, do: air -= d2, say: You find a crab. The crab finds you.}

  Church Lane:
    type: current
    description: Kelp streams from the lamp posts. Something glows among the gravestones to the east.
    exits:
      east: Churchyard
      north: {to: Nave, when: door_open, blocked: The church door has rusted shut. Only a crowbar would force it.}
    actions:
      - name: force the door
        when: [not door_open, has Crowbar]
        do: air -= 1
        say: You throw your weight on the crowbar, such as it is down here.
        roll:
          - {odds: 2, do: set door_open, say: The hinges give way with a groan that you feel in your fillings.}
          - {odds: 1, say: It shifts an inch. Once more might do it.}

  Churchyard:
    description: Several of the stones say LOST AT SEA, which has turned out to be only a matter of time.
    item: Jellyfish

  Nave:
    type: air pocket
    description: Cod fill the pews, opening and closing their mouths. It is the best attendance in years.
    exits:
      north: {to: Bell Tower, when: has Jellyfish, blocked: The tower passage is as black as ink. You need a light.}

  Bell Tower:
    type: lair
    description: The ropes sway upward, like weeds.
