format: 1
theme: An orchard station adrift above a gas giant
plots:
  - title: The Long Harvest
    story: >-
      The station's gardener was told to pull up anything that does not bear fruit. After forty years alone with
      that order, it has started to wonder about the crew, who are still asleep.
    villain: The Head Gardener
    room: Control Arbour
    description: Twelve arms fold and unfold, and each one ends in shears.
  - title: Rootbound
    story: >-
      One seed in the last delivery was not on the manifest. It has now reached the reactor, it likes the warmth,
      and it is about to flower.
    villain: The Stowaway Vine
    room: Reactor Core
    description: The bud is the size of a lifeboat, and it turns to follow you.
  - title: Salvage Rights
    story: >-
      A station with nobody awake aboard counts as scrap, and a tug has come to cut this one up. You have just woken,
      which is going to be awkward for its captain.
    villain: The Claim Jumper
    room: Bridge
    description: Someone has their boots on the console and a cutting torch in their lap.
starts:
  Sleep Bay: Your pod is the only one open. Frost furs the lids of the rest.
  Docking Ring: The shuttle door seals behind you. It smells, unexpectedly, of apples.
  Transit Hub: Arrows in six colours point the way to places, and moss has grown over the words.
rooms:
  Suit Locker: {description: "Empty suits hang in a row with their heads bowed.", items: [Helmet, Magnetic Boots], type: refuge}
  Galley: {description: "A pear turns over and over in the air above the table.", items: [Ration Bar, Paring Knife]}
  Cargo Hold: {description: "Crates are stacked into the dark, all addressed to a colony that moved.", items: [Cargo Strap, Manifest]}
  Crew Quarters: {description: "Children's drawings of rain are taped above the bunks.", items: [Captain's Badge, Foil Blanket]}
  Infirmary: {description: "A polite voice asks you to take a seat, and says that you are next.", items: [Medical Kit, Antidote], type: refuge}
  Apiary: {description: "With no up to build from, the bees have made their combs in spheres.", items: [Bee Smoker, Jar of Honey]}
  Cracked Greenhouse: {description: "Leaves stream toward a thin whistle in the glass.", items: [Sealant Gun, Pruning Saw], type: hazard}
  Radio Shack: {description: "The same weather report has been arriving for eleven years.", items: [Distress Beacon, Headset], type: lookout}
  Algae Farm: {description: "Green tubes gurgle from floor to ceiling, making the air you breathe.", items: [Air Filter, Sample Flask], type: refuge}
  Machine Shop: {description: "Every tool has its outline painted on the wall. Most outlines are empty.", items: [Torque Wrench, Plasma Cutter]}
  Compost Deck: {description: "It is warm, dark and steaming, and the air is not worth having.", items: [Pitchfork, Weedkiller], type: hazard}
  Observation Dome: {description: "A storm three worlds wide turns silently under your feet.", items: [Star Chart, Sun Visor], type: lookout}
  Seed Vault: {description: "Ten thousand tiny drawers, and one of them ajar.", items: [Cold Flask, Seed Catalogue]}
  Mirror Gantry: {description: "A bare walkway runs out between the mirrors that make the mornings.", items: [Mirror Shard, Safety Tether], type: hazard}
  Server Room: {description: "Ivy has got into the racks, and the lights blink through it like fireflies.", items: [Override Chip, Backup Tape], type: lookout}
  Coolant Tunnel: {description: "You go on hands and knees through a white, hissing mist.", items: [Insulated Gloves, Geiger Counter], type: hazard}
districts:
  first: [Quince, Damson, Russet, Medlar, Citron, Almond, Mulberry, Olive, Pippin, Walnut, Cherry, Fig]
  second: [Ring, Spoke, Sector, Spindle, Module, Tier, Spur, Annex]
quest:
  clock: oxygen
  deadline: before your oxygen runs out
  hazard: {type: airless, say: "Your suit chirps a warning and draws hard on its tank."}
  refuge: {type: pressurised, action: refill the tank, say: "You plug into the wall. The needle climbs back into the green."}
  lookout: {type: monitored, action: check the cameras, say: "A screen wakes and flicks through the station, room by room."}
  locks:
    - {key: Blue Keycard, flag: hatch_open, blocked: "A hatch with a blue stripe wants to see a card.", action: swipe the keycard, say: "The hatch thanks you, opens, and keeps the card."}
    - {key: Spare Fuse, flag: door_powered, blocked: "The door is dead. A scorched socket gapes beside it.", action: fit the fuse, say: "The door shudders, remembers what it is for, and slides away."}
    - {key: Hull Patch, flag: leak_patched, blocked: "A red light says that the next passage has a hole in it.", action: patch the leak, say: "The patch leaps from your hand and slaps itself home. The light goes green."}
    - {key: Acid Capsule, flag: roots_cleared, blocked: "Roots as thick as your waist have plugged the corridor.", action: dissolve the roots, say: "The roots flinch, smoke, and draw back into the vents."}
  switches:
    - {sight: "A breaker as long as your arm has tripped.", action: reset the breaker, flag: walkway_running, say: "It takes both hands. A hum spreads away through the floor.", blocked: "The moving walkway has folded itself away to save power. A breaker must have tripped."}
    - {sight: "A yellow valve is labelled IRRIGATION.", action: close the valve, flag: water_off, say: "The pipes knock twice and fall quiet.", blocked: "A wobbling wall of water fills the passage, fed by an irrigation pipe."}
    - {sight: "A quarantine panel flashes for attention.", action: lift the quarantine, flag: shutters_up, say: "It asks if you are sure. Far away, shutters rattle up.", blocked: "Quarantine shutters are down, and cannot be lifted from here."}
  trades:
    - {trader: the picking robot, sight: "A picking robot slumps by the wall, one eye glowing faintly.", wants: Power Cell, asks: "'Power... cell... will... trade.'", say: "It springs upright and presents you with the contents of its basket."}
    - {trader: the vending machine, sight: "A vending machine clears its throat as you pass.", wants: Meal Token, asks: "'One meal token, friend. I have something better than soup in here.'", say: "It savours the token. Something that is not soup drops into the tray."}
    - {trader: the parrot, sight: "The crew's parrot hangs upside down, guarding a hoard.", wants: Sunflower Head, asks: "'Sunflower! Sunflower! All hands, sunflower!'", say: "The parrot falls on the seeds, and you help yourself to the hoard."}
