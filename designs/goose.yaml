# A pitch that is won by picking up the last item. The villain sits on every short cut, and is only to be avoided.
title: Something Borrowed, Something Goose
theme: A village wedding, and a bird with a grudge
story: >-
  You had one job as best man, and you put it all down on a bench for a moment. Now the makings of the wedding are
  strewn around Nether Puddling, the bride is due at noon, and the Goose has withdrawn to the pond in the middle of
  the village to see what you will do about it. Get everything back. Stay away from the water.
start: Lychgate
villain:
  name: The Goose
  room: Pond
  win: collect

rooms:
  Lychgate:
    description: >-
      The guests are going in, and you smile at them with all your teeth. The lane runs east and west, around the
      village. Due north lies the pond, flat and innocent.
    exits: {north: Pond, west: Churchyard, east: Bus Shelter}

  Churchyard:
    description: A stone angel has been dressed for the occasion. It rather suits her.
    item: Veil
    exits: {north: Allotments}

  Allotments:
    description: >-
      The scarecrow has never looked so distinguished. Webbed footprints lead east through the lettuces, and none of
      the lettuces has been spared.
    item: Top Hat
    exits: {north: Bakery, east: Pond, west: Compost Heap}

  Compost Heap:
    description: Warm, steaming and nearly as tall as you. Something glints at about the depth of a shoulder.
    item: Wedding Ring

  Bakery:
    description: The baker is under the counter, and says she will come out when it has gone.
    item: Top Tier
    exits: {east: Post Office}

  Post Office:
    description: >-
      The postmistress has read what was pushed through her door, and has cut the bit about the stag night. From the
      south, across the water, comes one soft honk.
    item: Speech
    exits: {south: Pond, east: Cricket Pavilion}

  Cricket Pavilion:
    description: The scoreboard reads GOOSE 9, VISITORS 0. Nobody saw who changed it.
    item: Bouquet
    exits: {south: Beer Garden}

  Beer Garden:
    description: >-
      Tables lie on their sides, facing west like a barricade. Behind the last one crouches a man in a dog collar,
      steadying his nerves.
    item: Vicar
    exits: {west: Pond, south: Bus Shelter}

  Bus Shelter:
    description: The next bus is on Thursday. You have checked twice.
    item: Left Shoe

  Pond:
    description: The reeds part. It is smaller than you remembered, and so much worse.

items:
  Veil: {description: Only slightly chewed.}
  Top Hat: {description: There is an egg in it. You take this as a threat.}
  Wedding Ring: {description: The bride need never know where it has been.}
  Top Tier: {description: The little sugar groom has been beheaded with great precision.}
  Speech: {description: "It is shorter now, and everyone will be grateful."}
  Bouquet: {description: "Mostly stalks, but stalks are very modern."}
  Vicar: {description: He is lighter than he looks.}
  Left Shoe: {description: It is the groom's. You wonder how it got this off him.}
