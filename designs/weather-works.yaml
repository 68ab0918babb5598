# A pitch with one-way exits. Each leads round again, so a wrong turn costs steps but never the game.
title: The Weather Works
theme: The factory in the clouds where tomorrow is made
story: >-
  It has rained for forty days, and not even properly. The Drizzle, once a junior shower in Accounts, has locked
  itself in the Control Room and set every dial to "grey". You are the apprentice, the only one who came in today.
  Gather the parts of one fine Saturday, and go and break them to it.
start: Clocking-in Desk
villain:
  name: The Drizzle
  room: Control Room

rooms:
  Clocking-in Desk:
    description: A sign says DAYS SINCE THE LAST NICE ONE, and has run out of hooks for the numbers.
    exits: {north: Cloud Loft, east: Boiler House}

  Cloud Loft:
    description: >-
      Unsold cumulus is stacked to the rafters. A hatch to the west is marked WIND TUNNEL: HOLD ON TO YOUR HAT, and
      has no handle on its far side.
    item: Small White Cloud
    exits:
      north: Paint Shop
      west: {to: Wind Tunnel, one_way: true}

  Wind Tunnel:
    description: Gales, gusts and zephyrs howl past, all heading south. So, very shortly, are you.
    item: Light Breeze
    exits:
      south: {to: Fog Store, one_way: true}

  Fog Store:
    description: Presumably a room. Something in it is singing, and there seems to be a turnstile to the east.
    item: Skylark
    exits:
      east: {to: Clocking-in Desk, one_way: true}

  Paint Shop:
    description: >-
      Fifty empty drums of Grey, and one small tin that rolled under the bench. Water is seeping under the door to the
      north, along with a thin, continuous sigh.
    item: Tin of Blue
    exits: {north: Control Room, east: Rainbow Press}

  Rainbow Press:
    description: The great rollers have stopped halfway through an order. To the south, the rest of it makes a fine slide.
    item: Half a Rainbow
    exits:
      south: {to: Cold Room, one_way: true}

  Cold Room:
    description: >-
      Snowflakes are cut here by hand, no two alike, by staff who bitterly regret the advertisement. An icy ramp runs
      down to the south.
    item: Ice Cream
    exits:
      south: {to: Boiler House, one_way: true}

  Boiler House:
    description: Heatwaves doze in their pipes. A line of gold shows under the door of the cupboard to the east.
    item: Warm Spell
    exits: {east: Broom Cupboard}

  Broom Cupboard:
    description: So this is where it has been all month, behind the mops, with a bucket over it.
    item: Sun

  Control Room:
    description: >-
      Everything is slightly damp. Something grey turns round in the manager's chair. "I am not even heavy," it says.
      "I just go on."

items:
  Small White Cloud: {description: Purely decorative. It looks a bit like a rabbit.}
  Light Breeze: {description: It turns the pages of your notebook and pretends it didn't.}
  Skylark: {description: It has been climbing for three weeks in the belief that this is the sky.}
  Tin of Blue: {description: One coat covers a county.}
  Half a Rainbow: {description: The end without the gold.}
  Ice Cream: {description: "Not strictly weather, but no Saturday has ever passed inspection without it."}
  Warm Spell: {description: It purrs.}
  Sun: {description: You use the oven gloves.}
