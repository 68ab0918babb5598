# A full evening's quest. The tide is an `each_turn` cycle, the cold is one counter taken from another, and talking
# takes no turn. Short of freezing, the player can do nothing that spoils the win, and `validate` proves that.
kind: quest
title: The Night the Moon Came Down
theme: An island town on the coldest night of the year
story: >-
  You have lit the lamps of Little Ebbing for thirty years, and never once reached too high with the pole. Tonight you
  sneezed. The Moon came off its hook, struck the church, and flew into four quarters, which went in all directions.
  Without it the sea has lost its head, and is running in and out of the harbour like a dog at a back door.
goal: Find the four quarters of the Moon, mend it in the Observatory, and put it back up before you freeze.
start: Lamplighter's Loft
carrying: [Pole]
directions: {fore: aft}

limits: {carry: 6}
flags: [ebbing, shirt_down, mill_turning, baked, mouse_caught, cave_open, lamb_found, lamb_home, hermit_warm, gate_open,
        pumping, worms_caught, fossil_seen, fossil_out, tusk_won, oars_won, bailed, hatch_open, glue_won, seal_fed,
        admitted, rang_first, rang_second, crypt_open, dome_open]
counters:
  warmth: {start: 90, max: 90, per_move: -1, lose_at: 0}
  tide: {start: 2, max: 6}
  chill: {max: 3, hidden: true}             # the warmth that each turn costs, where you are now
  keel: {start: 7, max: 7, hidden: true}    # the rowing boat floats on any tide above this
  ballast: {max: 15, hidden: true}          # in the tub of the mine's lift
  quarters: {max: 4, hidden: true}          # of the Moon, glued together

items:
  Quarter Moon: {copies: 4, description: "Cold, bright and surprisingly light. It hums a little."}
  Pole: {description: "Twelve feet of ash with a brass hook. It has done enough harm, and might now do some good."}
  Overcoat: {description: It was your father's. You would not go far without it., weight: 0}
  Nightshirt: {description: The mayor's. There is enough flannel in it to rig a small ship.}
  Flour: {description: A sack of the best white., weight: 2}
  Seed Cake: {description: "Still warm, and nine parts seed."}
  Top Hat: {description: "Watertight, and roomy enough for a lodger."}
  Mouse: {description: It looks as if it has been waiting all its life for a chance at the stage.}
  Clover: {description: A lush bunch. Better not to ask what it grew on.}
  Lamb: {description: It tries to eat your buttons., weight: 2}
  Cocoa: {description: A can of the shepherd's own. The spoon stands up in it.}
  Mine Key: {description: Its label says WHEAL PATIENCE. KEEP OUT. THIS MEANS ME.}
  Jam Jar: {description: "Empty, with air holes in the lid."}
  Glow-worms: {description: A jarful. They are enough to see by underground.}
  Lantern: {description: "The ship's riding light, still burning out of habit."}
  Fossil: {description: A stone snail the size of a dinner plate.}
  Narwhal Tusk: {description: "Seven feet long, and made to hang over a bar.", weight: 2}
  Oars: {description: "Lettered in gold: REGATTA, THIRD PLACE.", weight: 2}
  Bucket: {description: It smells of every fish that it has ever met.}
  Kipper: {description: Its eyes follow you around the island.}
  Spectacles: {description: "Very thick, and damp. The case is marked PROPERTY OF THE OBSERVATORY."}
  Crowbar: {description: It opens what a key would only have argued with., weight: 2}
  Rum: {description: Forty years under water have done it nothing but good.}
  Glue Pot: {description: "Boatbuilder's glue. The label says MENDS ANYTHING, and you mean to hold it to that."}
  Crank: {description: An iron handle with a square socket. Stars are stamped along it., weight: 2}

each_turn:
  - {when: not ebbing, do: tide += 1}
  - {when: ebbing, do: tide -= 1}
  - {when: tide == 6, do: set ebbing}
  - {when: tide == 0, do: clear ebbing}
  - do: warmth -= chill
  - {when: [warmth < 25, warmth >= 10], say: You cannot feel your feet. You had better find a fire.}
  - {when: warmth < 10, say: "Frost is forming on your eyebrows. Find a fire, now!"}

actions:
  - {name: wait, say: You stamp your feet and let the sea get on with it.}
  - {name: wait a good while, turns: 3, say: "You recite the names of all the lamps on the island, in order."}

types:
  fireside:
    on_enter:
      - {when: warmth < 60, say: You stand at the fire until you steam.}
      - do: [warmth = 90, chill = 0]
  indoors:
    on_enter: {do: chill = 0}
  outdoors:
    on_enter:
      - {when: has Overcoat, do: chill = 0}
      - {when: not has Overcoat, do: chill = 2}
  shore:
    description:
      - {when: tide <= 2, text: "The sea has gone a long way off, leaving its things all over the floor."}
      - {when: tide >= 5, text: "The sea is right in, and slapping at everything."}
      - {when: ebbing, text: The sea is on its way out.}
      - text: The sea is on its way in.
    on_enter:
      - {when: has Overcoat, do: chill = 1}
      - {when: not has Overcoat, do: chill = 3}

rooms:
  # ---- Little Ebbing
  Lamplighter's Loft:
    type: fireside
    region: Little Ebbing
    description: A bed, a stove, and a certificate for thirty years without an accident. You turn it to the wall.
    item: Overcoat
    exits: {east: Pump Lane}
    actions:
      - name: read the almanac
        turns: 0
        say: >-
          "Talking and reading take no time, and everybody knows something. Wear a coat, above all by the sea. Any fire will
          warm you through. The causeway is dry while the tide is 2 or less. If in doubt, wait." Under tonight's date it says "Full moon."

  Pump Lane:
    type: outdoors
    region: Little Ebbing
    description: The pump has an icicle on its nose. There is a smell of cold ovens to the north, and of soap to the south.
    exits: {north: Bakery, south: Wash Yard, east: Market Cross}

  Bakery:
    type: fireside
    region: Little Ebbing
    description:
      - {when: baked, text: "The baker is white to the elbows, and singing."}
      - text: The fire is lit and the shelves are bare. The baker sits on the flour bin, which booms.
    item: Jam Jar
    actions:
      - {name: talk to the baker, turns: 0, when: not baked, say: '"No flour since the mill stopped. Bring me a sack, and the first cake is yours."'}
      - {name: talk to the baker, turns: 0, say: '"Do not put that cake down near the mill. The mice there would cross a river for it."'}
      - name: hand over the flour
        turns: 2
        when: has Flour
        once: true
        do: [remove Flour, set baked, give Seed Cake]
        say: There is a short white storm, and then a wonderful smell.

  Wash Yard:
    type: outdoors
    region: Little Ebbing
    description:
      - {when: shirt_down, text: "The line hangs empty, and a good deal more sky can be seen."}
      - text: High overhead, out of any arm's reach, the mayor's nightshirt bellies in the wind like a mainsail.
    actions:
      - name: hook the nightshirt
        when: [has Pole, not shirt_down]
        do: [set shirt_down, give Nightshirt]
        say: You reach up very carefully, and do not sneeze.

  Market Cross:
    type: outdoors
    region: Little Ebbing
    description:
      - {when: quarters == 4, text: A glow is coming from the hill. People in nightcaps are pointing at it.}
      - text: Four streets meet here, under a sky with a hook in it. The hill is north, and the harbour south.
    exits: {north: Churchyard, east: Fore Street, south: Fish Steps}
    actions:
      - name: talk to the constable
        turns: 0
        say: >-
          He reads from his notebook. "One piece proceeded through the cheesemonger's skylight. One down the air shaft of
          the old mine. One towards the priory, and one out to sea, by the wreck. You would not know who did it?"

  Fore Street:
    type: outdoors
    region: Little Ebbing
    description: The best street in town, being the one with a pavement. Cheese lies north, beer south, and learning east.
    exits: {north: Cheese Shop, south: The Half Moon, east: Museum}

  Cheese Shop:
    type: indoors
    region: Little Ebbing
    description:
      - {when: cave_open, text: The cheesemonger is on top of the dresser. The mouse is taking a bow.}
      - text: The cheesemonger stands with his back to the east door. Light is leaking out all round him. You count
          nineteen mousetraps.
    exits:
      east: {to: Cheese Cave, when: cave_open, blocked: '"Nobody goes in there until it is ripe," says the cheesemonger.'}
    actions:
      - name: talk to the cheesemonger
        turns: 0
        when: not cave_open
        say: '"Moon? It is a cheese. It fell on my premises, and nothing on this earth will shift me. Was that a squeak?"'
      - name: let the mouse go
        when: has Mouse
        do: [remove Mouse, set cave_open]
        say: It strolls to the middle of the floor and coughs. You have never seen a large man rise so quickly.

  Cheese Cave:
    type: indoors
    region: Little Ebbing
    description: Rows of cheeses are thinking their slow thoughts. One shelf is labelled FOREIGN.
    item: Quarter Moon

  The Half Moon:
    type: fireside
    region: Little Ebbing
    description:
      - {when: oars_won, text: The whole inn is admiring the tusk. Three people have already claimed to have caught it.}
      - text: A great fire, a low beam, and the only pair of oars on the island, nailed up over the bar.
    actions:
      - {name: talk to the landlady, turns: 0, when: not oars_won, say: '"You can have the oars when I have something better to hang there. Something long, with a story to it."'}
      - {name: talk to the landlady, turns: 0, say: '"The boat is on the slipway. Bail her out, and she will float on a tide of 4 or more."'}
      - name: offer the tusk
        when: has Narwhal Tusk
        once: true
        do: [remove Narwhal Tusk, set oars_won, give Oars]
        say: '"Unicorn," she says firmly, and fetches the claw hammer.'

  Museum:
    type: indoors
    region: Little Ebbing
    description:
      - {when: [lamb_found, tusk_won], text: The curator is writing a very long label for the fossil.}
      - {when: lamb_found, text: "The collection is two narwhal tusks, and a gap marked LAMB."}
      - text: The collection is mostly narwhal. In a case marked LAMB, STUFFED, a lamb is keeping very still and looking hungry.
    item: Top Hat
    actions:
      - name: talk to the curator
        turns: 0
        when: not tusk_won
        say: '"I would give a tusk for one decent fossil. They turn up in the shingle, when the tide is 2 or less."'
      - name: hold out the clover
        when: has Clover
        once: true
        do: [remove Clover, set lamb_found, give Lamb]
        say: The exhibit holds out for nearly a second.
      - name: present the fossil
        when: has Fossil
        once: true
        do: [remove Fossil, set tusk_won, give Narwhal Tusk]
        say: The curator has to sit down. Then he waves you towards the tusks.

  Churchyard:
    type: outdoors
    region: Little Ebbing
    description: The weathercock is bent, and has a silvery smear on it. A lane climbs north to the down.
    item: Clover
    exits: {north: Drove Road}
    actions:
      - name: read the bellringer's stone
        turns: 0
        say: '"HE RANG AT THE PRIORY FIFTY YEARS. First the eldest, then the least, last the one that calls the feast."'

  # ---- The Harbour
  Fish Steps:
    type: outdoors
    region: The Harbour
    description: Ninety steps, each polished by three centuries of herring.
    exits: {south: Quay}

  Quay:
    type: shore
    region: The Harbour
    description: The fishing boats keep sitting down and getting up again, like a congregation.
    item: Bucket
    exits: {west: Smokehouse, east: Boatyard, south: Slipway}

  Smokehouse:
    type: fireside
    region: The Harbour
    description: Oak chips smoulder. Somewhere in the brown fog a voice says to help yourself.
    item: Kipper

  Boatyard:
    type: indoors
    region: The Harbour
    description:
      - {when: glue_won, text: "The boatbuilder is asleep in a half-built dinghy, smiling."}
      - text: The boatbuilder is stirring a pot of glue, and guarding it with his elbow.
    item: Crowbar
    exits: {east: Shingle}
    actions:
      - name: talk to the boatbuilder
        turns: 0
        when: not glue_won
        say: '"It would mend the Moon, all right. It is not for sale. Now, if you had some of the rum that went down with the Punctual..."'
      - name: pour the rum
        when: has Rum
        once: true
        do: [remove Rum, set glue_won, give Glue Pot]
        say: He sniffs it, takes off his cap, and pushes the pot across.

  Slipway:
    type: shore
    region: The Harbour
    description:
      - {when: bailed, text: "The rowing boat is dry and willing. Out in the bay, something is shining inside the wreck."}
      - text: A rowing boat lies here, full to the brim with rain. Out in the bay, something is shining inside the wreck.
    actions:
      - name: bail the boat
        turns: 3
        when: [not bailed, {any: [has Bucket, has Top Hat]}]
        do: [set bailed, keel -= 4]
        say: You return a winter's rain to the sea, along with one surprised crab.
      - {name: row to the wreck, turns: 2, when: [has Oars, tide > keel], do: go Main Deck, say: You pull out across the black water.}
      - {name: row to the wreck, turns: 0, when: not has Oars, say: You would need oars.}
      - {name: row to the wreck, turns: 0, when: not bailed, say: No tide would float her with all that rain aboard. You need something to bail with.}
      - {name: row to the wreck, turns: 0, say: She is aground. She needs a tide of 4 or more.}

  Shingle:
    type: shore
    region: The Harbour
    description: A beach of grey pebbles under a crumbling cliff. A line of posts marches east to Monks' Isle.
    exits:
      east: {to: Causeway, when: tide <= 2, blocked: The way is under water. It is dry when the tide is 2 or less.}
    actions:
      - name: search the pebbles
        when: [tide <= 2, not fossil_seen]
        roll:
          - {odds: 4, do: set fossil_seen, say: A stone spiral is sticking out of the foot of the cliff. It would take a lever to free it.}
          - {odds: 1, say: "You find a pebble, and then, with growing confidence, another. It is worth trying again."}
      - name: lever out the fossil
        when: [fossil_seen, not fossil_out, has Crowbar]
        do: [set fossil_out, give Fossil]
        say: After a hundred million years, it comes away with a pop.

  Causeway:
    type: shore
    region: The Harbour
    description: Halfway over there is a box on stilts, for travellers who have misjudged it. It has a visitors' book.
    exits:
      east: {to: Seal Rocks, when: tide <= 2, blocked: The way is under water. It is dry when the tide is 2 or less.}

  # ---- Monks' Isle
  Seal Rocks:
    type: shore
    region: Monks' Isle
    description:
      - {when: seal_fed, text: "The seal is gazing out to sea, or at where it thinks the sea is."}
      - text: A seal is lying here in a pair of spectacles. It looks learned, and peckish.
    exits: {north: Cloister}
    actions:
      - name: throw the kipper
        when: has Kipper
        once: true
        do: [remove Kipper, set seal_fed, give Spectacles]
        say: The seal goes one way and the spectacles the other. You make the catch of your life.

  Cloister:
    type: outdoors
    region: Monks' Isle
    description: Four walks around a square of nettles. Smoke rises from a cell to the east, and the priory church is north.
    exits: {east: Hermit's Cell, north: Priory Nave}

  Hermit's Cell:
    type: fireside
    region: Monks' Isle
    description: The hermit was captain of the mine until he decided that he had met enough people. He has a driftwood fire.
    actions:
      - name: talk to the hermit
        turns: 0
        when: not hermit_warm
        say: '"I have given up all worldly things, and the key of the mine is one that I am keeping. Except cocoa. I do miss the shepherd''s cocoa."'
      - name: talk to the hermit
        turns: 0
        say: '"Take a light. The lift runs on a ballast of 7, no more and no less. And the pump is no use unless the mill is turning."'
      - name: offer the cocoa
        when: has Cocoa
        once: true
        do: [remove Cocoa, set hermit_warm, give Mine Key]
        say: He drinks it with his eyes shut, and then feels about in his beard.

  Priory Nave:
    type: indoors
    region: Monks' Isle
    description:
      - {when: crypt_open, text: "The prior's tomb has slid aside, and steps lead down."}
      - text: There is a new hole in the roof, and a smaller one in the floor. Three rusty wires run from the prior's
          tomb to the tower in the east.
    exits:
      east: Bell Tower
      down: {to: Crypt Stair, when: crypt_open, blocked: The prior is in the way. The wires must have something to do with it.}

  Bell Tower:
    type: indoors
    region: Monks' Isle
    description: Three bells hang here. Pudding, of 1510, is stout. Great Tom, of 1620, is enormous. Little Nan, of 1710,
      would go in your pocket. Behind them you find a fourth, cracked and green, called Adam, with no date at all.
    actions:
      - {name: ring Pudding, when: rang_second, do: [clear rang_first, clear rang_second, set crypt_open], say: "BONG. The third wire draws tight, and in the nave a ton of prior stands aside."}
      - {name: ring Pudding, do: [clear rang_first, clear rang_second], say: BONG. The wires hang slack.}
      - {name: ring Great Tom, do: [clear rang_first, clear rang_second], say: BOOM. The wires hang slack.}
      - {name: ring Little Nan, when: rang_first, do: [clear rang_first, set rang_second], say: Ting. A second wire draws tight.}
      - {name: ring Little Nan, do: clear rang_second, say: Ting. The wires hang slack.}
      - {name: ring Adam, do: set rang_first, say: Clunk. One wire draws tight.}

  Crypt Stair:
    type: indoors
    region: Monks' Isle
    description: The steps are worn hollow, which is odd, since nobody ever came back up them. A passage bends away north.
    exits:
      north: {to: Crypt, when: {any: [has Lantern, has Glow-worms]}, blocked: It is too dark. You need a lantern or something like one.}

  Crypt:
    type: indoors
    region: Monks' Isle
    description: Forty monks lie on shelves. One has had something bright dropped in his lap, and is bearing it patiently.
    item: Quarter Moon

  # ---- The Wreck
  Main Deck:
    type: shore
    region: The Wreck
    description: The packet ship Punctual, forty years late. Her cabin is aft, her mast is above, and her galley is below.
    exits: {aft: Captain's Cabin, up: Crow's Nest, down: Galley}
    actions:
      - {name: row ashore, turns: 2, when: [has Oars, tide > keel], do: go Slipway, say: You aim for the smell of kippers.}
      - {name: row ashore, turns: 0, when: not has Oars, say: You would need the oars.}
      - {name: row ashore, turns: 0, say: The boat is on the rocks. She needs a tide of 4 or more.}

  Crow's Nest:
    type: outdoors
    region: The Wreck
    description: There is an actual crow. It moves up to make room.
    item: Lantern

  Captain's Cabin:
    type: indoors
    region: The Wreck
    description: The table is laid for dinner, at an angle of thirty degrees.
    item: Rum
    actions:
      - name: read the log
        turns: 0
        say: '"Struck a rock. Cook refuses to let the stove go out. Hatch to the hold has jammed; send for a crowbar. Hold drains when the tide is 2 or less."'

  Galley:
    type: fireside
    region: The Wreck
    description:
      - {when: hatch_open, text: The stove is still alight. The hatch to the fore stands open.}
      - text: The stove is still alight, and you decide not to wonder who feeds it. Moonlight outlines a jammed hatch to the fore.
    exits:
      fore: {to: Hold, when: [hatch_open, tide <= 2], blocked: "You can pass only when the hatch is open, and the tide is 2 or less."}
    actions:
      - {name: force the hatch, when: [has Crowbar, not hatch_open], do: set hatch_open, say: It gives way with a shriek.}

  Hold:
    type: indoors
    region: The Wreck
    description:
      - {when: tide > 2, text: The sea has come in over the hatch. You sit on a mountain of undelivered post until it leaves.}
      - text: A mountain of undelivered post, and a ring of shrimps who have been worshipping the new arrival.
    item: Quarter Moon

  # ---- The Down
  Drove Road:
    type: outdoors
    region: The Down
    description: A chalk track between the sheep, who are west, and the mill, which is east. It goes on north towards the stars.
    exits: {west: Sheepfold, east: Windmill, north: Dew Pond}

  Sheepfold:
    type: outdoors
    region: The Down
    description:
      - {when: lamb_home, text: A hundred sheep. One is telling the others about the museum.}
      - text: You count ninety-nine sheep, and only just stay awake. There is a hut on wheels to the west.
    exits: {west: Shepherd's Hut}

  Shepherd's Hut:
    type: fireside
    region: The Down
    description:
      - {when: lamb_home, text: "A stove, a dog, and a shepherd, in order of importance."}
      - text: A stove, a dog, and a shepherd, in order of importance. A can of cocoa is muttering on the hob.
    actions:
      - {name: talk to the shepherd, turns: 0, when: not lamb_home, say: '"No cocoa for anyone until my lamb is back. She went to town to better herself. She will do anything for clover."'}
      - {name: talk to the shepherd, turns: 0, say: '"If it is a light you want, take a jar to the pond."'}
      - name: return the lamb
        when: has Lamb
        once: true
        do: [remove Lamb, set lamb_home, give Cocoa]
        say: He says nothing at all, and blows his nose, and lifts the can off the stove.

  Windmill:
    type: indoors
    region: The Down
    description:
      - {when: mill_turning, text: "The stones rumble, and an iron rod nods away across the down towards the mine."}
      - text: Nothing moves. Through the window you can see that one of the four sails has lost its cloth.
    exits: {up: Mill Loft}
    actions:
      - {name: talk to the miller, turns: 0, when: not mill_turning, say: '"Twelve yards of flannel would do it. But who on this island wears twelve yards of flannel?"'}
      - {name: talk to the miller, turns: 0, say: '"You will not catch that mouse without bait, and something to clap over it."'}
      - name: rig the nightshirt
        turns: 3
        when: has Nightshirt
        once: true
        do: [remove Nightshirt, set mill_turning, give Flour]
        say: It fills. The mayor's initials go round and round above the island, and the miller pays you in kind.

  Mill Loft:
    type: indoors
    region: The Down
    description:
      - {when: mouse_caught, text: "Sacks, dust, and a very small vacancy."}
      - text: A mouse is sitting on a sack. It is tired of flour, and much too quick for bare hands.
    actions:
      - name: set a trap
        turns: 2
        when: [has Seed Cake, {any: [has Top Hat, has Bucket]}]
        once: true
        do: [remove Seed Cake, set mouse_caught, give Mouse]
        say: The mouse eats the entire cake, and then finds that it would rather be carried.

  Dew Pond:
    type: outdoors
    region: The Down
    description:
      - {when: worms_caught, text: "A round pond, with nothing to reflect. The mine is west, and the Observatory north."}
      - text: A round pond, with nothing to reflect. Glow-worms are doing their best along the bank. The mine is west, and
          the Observatory north.
    exits: {west: Mine Head, north: Observatory Steps}
    actions:
      - name: gather glow-worms
        when: has Jam Jar
        once: true
        do: [remove Jam Jar, set worms_caught, give Glow-worms]
        say: They climb in eagerly. It is the most that they have ever been needed.

  Observatory Steps:
    type: outdoors
    region: The Down
    description:
      - {when: admitted, text: The door stands open to the north.}
      - text: The astronomer is on her knees, trying to unlock the boot scraper.
    exits:
      north: {to: Library, when: admitted, blocked: "The door is locked, and the astronomer cannot find the keyhole."}
    actions:
      - name: talk to the astronomer
        turns: 0
        when: not admitted
        say: '"I had them on at Monks'' Isle. I bent down to pat a large wet dog, and I have not seen a thing since. Is the Moon up?"'
      - name: return the spectacles
        when: has Spectacles
        do: [remove Spectacles, set admitted]
        say: She puts them on and looks at the sky. Then she looks at your pole. "You had better come in," she says.

  Library:
    type: fireside
    region: The Down
    description: Books to the ceiling, all of them out of date since half past eight. A stair winds up to the dome.
    exits: {up: Dome}
    actions:
      - name: talk to the astronomer
        turns: 0
        say: >-
          "Four quarters, and boatbuilder's glue. Then the dome must be opened, and I lent the crank to the mine. Then one
          good push with that pole, at the very top of the tide, when the sky leans closest."

  Dome:
    type: indoors
    region: The Down
    description:
      - {when: [quarters == 4, dome_open], text: The Moon bobs under the open sky. It wants a push when the tide is 6.}
      - {when: quarters == 4, text: "The Moon is full, and bumping against the ceiling. The dome's crank is missing."}
      - {when: quarters == 3, text: "The Moon is gibbous, and has begun to lift off the bench."}
      - {when: quarters == 2, text: Half a Moon lies on the bench.}
      - {when: quarters == 1, text: A crescent lies on the bench.}
      - text: A telescope, a workbench, and a square spindle where the dome's crank should be.
    actions:
      - name: glue on a quarter
        when: [has Quarter Moon, has Glue Pot]
        do: [remove Quarter Moon, quarters += 1]
        say: You line up the craters as well as you can remember them.
      - {name: crank the dome open, turns: 2, when: has Crank, do: [remove Crank, set dome_open], say: "The roof rolls back, and there is the hook."}
      - name: push the Moon up
        when: [quarters >= 4, dome_open, has Pole, tide == 6]
        do: win
        say: >-
          It rises through the slot, turns over once, and settles on its hook with a click. The sea sighs and lies down.
          If you look closely you can see the glue, and to this day some people think that it makes a face.

  # ---- Wheal Patience
  Mine Head:
    type: outdoors
    region: Wheal Patience
    description:
      - {when: gate_open, text: The gate hangs open on a tunnel to the west.}
      - text: An iron gate bars a tunnel to the west. A notice says KEY WITH CAPTAIN. CAPTAIN HAS BECOME A HERMIT.
    exits:
      west:
        to: Winding Chamber
        when: [gate_open, {any: [has Lantern, has Glow-worms]}]
        blocked: "The gate has to be open, and you need a light."
    actions:
      - {name: unlock the gate, when: has Mine Key, do: [remove Mine Key, set gate_open], say: The padlock drops on your foot.}

  Winding Chamber:
    type: indoors
    region: Wheal Patience
    description:
      - {when: ballast == 7, text: "The cage and the tub hang level, and the lift is ready to go down."}
      - {when: ballast > 7, text: "The tub has too much ballast, and has hauled the cage up to the roof. A barrow moves 5, and a shovel 3."}
      - {when: ballast > 0, text: "The tub has too little ballast, and the brake is holding the cage. A barrow moves 5, and a shovel 3."}
      - text: A cage marked BALLAST 7 hangs over the shaft, roped to an empty tub. A barrow moves 5 of gravel, and a shovel 3.
    exits:
      down: {to: Deep Level, when: ballast == 7, blocked: The cage will not budge. Its plate says BALLAST 7.}
    actions:
      - {name: tip a barrow in, when: ballast <= 10, do: ballast += 5, say: The gravel roars.}
      - {name: take a barrow out, when: ballast >= 5, do: ballast -= 5, say: Your back makes a note of it.}
      - {name: throw a shovelful in, when: ballast <= 12, do: ballast += 3, say: The gravel rattles.}
      - {name: take a shovelful out, when: ballast >= 3, do: ballast -= 3, say: The rope creaks.}

  Deep Level:
    type: indoors
    region: Wheal Patience
    description:
      - {when: pumping, text: The pump gulps. The passage west has drained.}
      - text: The passage west is flooded, and the water glows. An iron rod comes down the shaft to a pump with a lever.
    item: Crank
    exits:
      west: {to: Grotto, when: pumping, blocked: The passage is full of water.}
    actions:
      - {name: pull the lever, when: [mill_turning, not pumping], do: set pumping, say: "The rod takes hold, and the water sinks away."}
      - {name: pull the lever, turns: 0, when: not pumping, say: "The rod is not moving. Whatever drives it, up on the down, has stopped."}

  Grotto:
    type: indoors
    region: Wheal Patience
    description: Ten thousand crystals have waited in the dark since the world was made, and are making the most of tonight.
    item: Quarter Moon
