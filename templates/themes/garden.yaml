format: 1
theme: A kitchen garden, seen from half an inch tall
plots:
  - title: The Toad's Toll
    story: >-
      You ate a berry that you had been told not to, and now the lawn is a forest. The berry that undoes it grows
      under the rhubarb, where something fat and patient has been expecting you.
    villain: The Old Toad
    room: Rhubarb Throne
    description: A boulder under the red stalks opens one golden eye.
  - title: The Paper Palace
    story: >-
      The wasps have carried off the bees' whole winter store, and the bees have shrunk the first person they could
      find to go and get it back. They are sorry, and say that it wears off.
    villain: The Wasp Queen
    room: Paper Palace
    description: Six grey walls, six more beyond each, and a hum that you feel in your teeth.
  - title: A Thread Across the Morning
    story: >-
      Whoever breaks the first web of autumn is made small enough to apologise. Your brother broke it, and did not
      apologise, and is now hanging in the larder.
    villain: The Dowager Spider
    room: Silk Parlour
    description: Every thread in the room leads to the same armchair.
starts:
  Back Step: Yesterday you took it in one stride. Today it is a cliff behind you.
  Dropped Glove: You crawl out of the thumb and look up, and further up, at the grass.
  Garden Path: The bricks stretch away like a red desert, with moss in the canyons.
rooms:
  Clover Patch: {description: "Green umbrellas nod overhead, nearly all in threes.", items: [Four-Leaf Clover, Grass Whistle], type: refuge}
  Gravel Waste: {description: "It is boulders all the way, and no shade on any of them.", items: [Flint Chip, Lost Button], type: hazard}
  Dandelion Clock: {description: "The stalk sways. All round you, parachutes strain to be off.", items: [Seed Parachute, Pollen Bag], type: lookout}
  Cracked Flowerpot: {description: "Woodlice are holding a meeting, and stop until you have passed.", items: [Clay Shield, Plant Label]}
  Strawberry Bed: {description: "Red moons hang just within reach.", items: [Straw Lance, Scrap of Netting], type: refuge}
  Ant Highway: {description: "Six lanes of traffic, and all of it carrying something.", items: [Sugar Grain, Leaf Cloak], type: hazard}
  Herb Spiral: {description: "The smell of thyme is strong enough to lean on.", items: [Mint Leaf, Fennel Seed]}
  Snail Shell: {description: "A pearly corridor curls inward. The owner has moved out.", items: [Pot of Slime, Pearl Chip]}
  Watering Can: {description: "A tin cathedral, with daylight falling through the rose.", items: [Dewdrop, Acorn Helmet]}
  Bean Tower: {description: "The stem goes up in a spiral stair, past scarlet balconies.", items: [Length of Twine, Tendril Spring], type: lookout}
  Pea Pod: {description: "Five green armchairs in a row, and all of them edible.", items: [Dried Pea, Pod Canoe], type: refuge}
  Seed Tray: {description: "The seedlings stand in ranks, exactly your height.", items: [Matchstick, Bent Pin]}
  Nettle Thicket: {description: "Every stem bristles with glass needles.", items: [Dock Leaf, Nettle Sting], type: hazard}
  Gnome's Hat: {description: "The paint is flaking, but the view is the best in the garden.", items: [Fish Hook, Glass Bead], type: lookout}
  Compost Heap: {description: "The ground is hot, soft, and going somewhere.", items: [Eggshell Armour, Glow-Worm Lamp], type: hazard}
  Rose Roots: {description: "Fallen petals lie about like the sails of a wrecked fleet.", items: [Thorn Sword, Rose Hip]}
districts:
  first: [Radish, Sorrel, Marrow, Parsley, Leek, Borage, Turnip, Chive, Marigold, Lettuce, Currant, Beetroot]
  second: [Row, Corner, Border, Furrow, Bank, Plot, Hollow, End]
quest:
  clock: strength
  deadline: before your strength gives out
  hazard: {type: rough, say: "It is hard going on legs as short as yours."}
  refuge: {type: larder, action: have a bite, say: "At this size, one mouthful is a three-course dinner."}
  lookout: {type: perch, action: look across the garden, say: "You hold on tight and study the country below."}
  locks:
    - {key: Lolly Stick, flag: puddle_bridged, blocked: "A puddle lies ahead, as wide as a lake. A flat stick would span it.", action: bridge the puddle, say: "You walk the stick upright and let it fall. There is half a joke printed on it."}
    - {key: Pinch of Salt, flag: slug_gone, blocked: "A slug is parked across the way, and in no hurry.", action: scatter the salt, say: "The slug takes the hint and leaves, for a slug, at once."}
    - {key: Shard of Glass, flag: bindweed_cut, blocked: "Bindweed has laced the gap shut. You need something sharp.", action: cut the bindweed, say: "The last strand parts with a twang, and flings the shard out of sight."}
    - {key: Cake Crumb, flag: sentry_bribed, blocked: "A soldier ant bars the way, but looks hungry.", action: bribe the ant, say: "It salutes, shoulders the crumb, and deserts."}
  switches:
    - {sight: "The hose runs past here, with a tap that you could just about lean on.", action: lean on the tap, flag: hose_off, say: "It squeaks round. In the distance, a river dwindles.", blocked: "A river pours across the way from the end of the hose."}
    - {sight: "A windfall apple is held on the slope by a single twig.", action: kick the twig, flag: slate_toppled, say: "The apple thunders off downhill. There is a far-off clack.", blocked: "A slate stands on edge across the path. Something heavy might roll into it."}
    - {sight: "A string of foil hangs down from the bird scarer.", action: tug the string, flag: robin_scared, say: "Light flashes all over the garden, and wings clatter away.", blocked: "A robin the size of a barn is watching this path. Something would have to scare it."}
  trades:
    - {trader: the ladybird, sight: "A ladybird is counting her spots, and keeps getting six.", wants: Poppy Seed, asks: "'I can't be seen like this. Find me something small, round and black.'", say: "She sticks it on, admires herself, and gives you a present from under her wing."}
    - {trader: the cricket, sight: "A cricket sits in silence with a broken bow.", wants: Cat's Whisker, asks: "'Only a cat's whisker will do, and I am not going to ask the cat.'", say: "He strings the bow, plays you a reel, and throws in his savings."}
    - {trader: the earthworm, sight: "One end of an earthworm looks out of the ground.", wants: Tea Leaf, asks: "'I dig up all sorts. I'd swap any of it for a nice wet tea leaf.'", say: "It sinks from view, and the other end comes up with your reward."}
