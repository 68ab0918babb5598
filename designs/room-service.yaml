# A quest with a random goal: each game draws a dish and a suite.
kind: quest
title: Room Service
theme: The night shift at a hotel for the undead
story: >-
  It is your first night at the Hotel Perpetua, where nobody has checked out since 1740. The Countess has rung for
  supper. She likes it hot, she likes it before dawn, and the last waiter who disappointed her is now a hatstand.
goal: Serve the $dish, still hot, to the Countess in the $suite.
start: Lobby

random:
  dish: [Eel Pie, Black Pudding, Moon Cheese]
  suite: [Belfry, Crypt]
limits: {turns: 45, carry: 3}
flags: [stove_lit, unbolted, unlocked, fern_fed]
counters:
  heat: {start: 0, max: 3, per_move: -1}

items:
  Eel Pie: {description: The crust rises and falls., weight: 2}
  Black Pudding: {description: Light does not escape it., weight: 2}
  Moon Cheese: {description: It is waxing., weight: 2}
  Candle: {description: It burns with a sulky blue flame.}
  Soup Bone: {description: You decide not to check it against the staff list.}
  Skeleton Key: {description: It used to be a finger.}

types:
  public room:
    actions:
      - name: ring for the porter
        when: not fern_fed
        say: >-
          The porter rises through the carpet. "Key to the suites? The fern had it, along with the day manager.
          It would swap for a bone."
      - name: ring for the porter
        when: not unbolted
        say: >-
          The porter puts his head round the door, and then comes in himself. "Nothing stays hot the long way round.
          There's a service door on the Landing."
      - name: ring for the porter
        say: '"Pie in the Larder, pudding in the Cellar, cheese under the moon," sighs the porter. "Stove wants a flame."'
  cold store:
    on_enter:
      - when: heat > 0
        do: heat = 0
        say: The cold gets into everything.
  suite:
    actions:
      - name: serve supper
        when: not in $suite
        say: A card on the lid says GONE TO THE $suite. DO KEEP UP.
      - name: serve supper
        when: [has $dish, heat > 0]
        do: win
        say: >-
          The Countess lifts the cover, inhales out of habit, and smiles with every one of her teeth. "Adequate," she
          says. It is the best review the hotel has had in two centuries.
      - name: serve supper
        when: has $dish
        say: She lays one finger on the $dish. "If I wanted something cold, I would have stayed married."
      - name: serve supper
        say: '"I ordered the $dish," says the Countess, and looks thoughtfully at your neck.'

rooms:
  Lobby:
    type: public room
    description: A crowd of guests is milling about, although the mirror insists that you are alone.
    exits: {north: Landing, west: Dining Room, east: Conservatory}

  Dining Room:
    type: public room
    description: A wedding breakfast has been laid here since 1861. The spiders are on the fish course.
    item: Candle
    exits: {north: Kitchen}

  Kitchen:
    description: The chef is out howling. He has left you an iron stove the size of a hearse.
    exits:
      west: Larder
      down: {to: Cellar, when: has Candle, blocked: "The stairs are pitch dark, and one of them is breathing. Bring a light."}
      east: {to: Landing, when: unbolted, blocked: The service door is bolted on the Landing side.}
    actions:
      - {name: light the stove, when: [not stove_lit, has Candle], do: set stove_lit, say: The stove wakes with a roar.}
      - {name: light the stove, when: not stove_lit, say: You have nothing to light it with.}
      - name: heat the $dish
        when: [stove_lit, has $dish, heat < 3]
        do: heat = 3
        say: The $dish is piping hot, and cools with every step you take. Hurry.

  Larder:
    type: cold store
    description: Things hang from hooks. One of them wishes you good evening.
    items: [Eel Pie, Soup Bone]

  Cellar:
    type: cold store
    description: Rack upon rack of dusty bottles, arranged by blood group.
    item: Black Pudding

  Conservatory:
    description: Moonlight pours through the glass on to a cheese board, and on to a fern that turns to watch you pass.
    item: Moon Cheese
    actions:
      - name: feed the fern
        when: [not fern_fed, has Soup Bone]
        do: [remove Soup Bone, set fern_fed, give Skeleton Key]
        say: The fern crunches, considers, and coughs up a key and a pair of cufflinks.
      - name: feed the fern
        when: not fern_fed
        say: It sniffs your sleeve. Something rattles in its throat, but it wants a bone, and you are still using yours.

  Landing:
    description: Iron gates shut off the stairs to the two best suites. The portraits are taking bets on you.
    exits:
      up: {to: Belfry, when: unlocked, blocked: The gate is locked. The keyhole is the shape of a knuckle.}
      down: {to: Crypt, when: unlocked, blocked: The gate is locked. The keyhole is the shape of a knuckle.}
    actions:
      - name: unbolt the service door
        when: not unbolted
        do: set unbolted
        say: The bolt shrieks, and is shushed. The Kitchen is now one step to the west.
      - name: unlock the gates
        when: [not unlocked, has Skeleton Key]
        do: [set unlocked, remove Skeleton Key]
        say: The key lets itself into both locks, and scuttles off along the skirting board.

  Belfry:
    type: suite
    description: A four-poster coffin hangs from the rafters, with a fine view of the angry villagers.

  Crypt:
    type: suite
    description: Marble throughout, with hot and cold running dread. The coffin is king-size, and came with the king.
