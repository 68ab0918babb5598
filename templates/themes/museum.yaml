format: 1
theme: A natural history museum after closing time
plots:
  - title: Please Do Not Wake the Exhibits
    story: >-
      For a century the great skeleton has worn the wrong head, and tonight it read its own label. It is going
      through the building trying on others.
    villain: The Misassembled Tyrant
    room: Dinosaur Hall
    description: The plinth is empty, and the ceiling is breathing.
  - title: The Complete Collection
    story: >-
      The founder swore to own one of every living thing, and dying has not put him off. There is one empty case
      left, and your class was one short when it got back on the bus.
    villain: The Late Founder
    room: Private Collection
    description: The label on the last case has been written, and your friend's name is spelt correctly.
  - title: A Taste for Rare Things
    story: >-
      Something hatched in a crate that nobody had opened since 1911. It has eaten the tapestries and the mammoth's
      coat, and it is looking for a way out to the city.
    villain: The Empress Moth
    room: Clock Tower
    description: What you took for curtains open slowly, and have eyes on them.
starts:
  Entrance Hall: The doors have locked themselves for the night, with you on the wrong side.
  Lost Property Office: You only sat down among the umbrellas for a minute. Now the lights are off.
  Turnstiles: The counter says that one more visitor came in today than went out.
rooms:
  Gift Shop: {description: "Two hundred plush sloths have turned to face the door.", items: [Rubber Snake, Pocket Guide], type: refuge}
  Tea Room: {description: "The chairs are up on the tables, and one urn is still warm.", items: [Sugar Lump, Tin Tray]}
  Guard's Booth: {description: "A crossword lies half done. The last answer is HELP.", items: [Whistle, Peaked Cap], type: lookout}
  Bird Gallery: {description: "Every perch has a label, and about half have a bird.", items: [Dodo Feather, Ostrich Egg]}
  Mineral Room: {description: "Some of the stones are still glowing from the day.", items: [Lodestone, Geode], type: hazard}
  Lecture Theatre: {description: "The projector clicks on through slides of nothing.", items: [Pointer, Stick of Chalk], type: refuge}
  Insect Room: {description: "You hear ten thousand pins being worked loose.", items: [Butterfly Net, Box of Mothballs]}
  Whale Balcony: {description: "You are eye to eye with the blue whale, and above everything else.", items: [Harpoon, Ship's Biscuit], type: lookout}
  Ice Age Diorama: {description: "The snow is plaster, so it should not be this cold.", items: [Flint Axe, Fur Cloak], type: hazard}
  Library: {description: "Ladders run on rails to shelves that nobody has needed yet.", items: [Field Notebook, Magnifying Glass]}
  Deep Sea Gallery: {description: "It is painted black throughout, and small lights dangle just ahead of you.", items: [Diving Helmet, Nautilus Shell], type: hazard}
  Map Room: {description: "A model of the museum stands here, with a tiny model of you in it.", items: [Floor Plan, Pocket Globe], type: lookout}
  Taxidermy Workshop: {description: "A drawer of glass eyes rolls open to see who it is.", items: [Coil of Wire, Glass Eye], type: refuge}
  Herbarium: {description: "Three centuries of summers lie pressed in folders.", items: [Sprig of Lavender, Flower Press]}
  Fossil Store: {description: "Bones wait in plaster jackets, like patients.", items: [Rock Hammer, Pot of Glue]}
  Spirit Cellar: {description: "Pale things in jars drift round to watch you pass.", items: [Specimen Jar, Blank Label], type: hazard}
districts:
  first: [Amber, Jurassic, Coral, Tundra, Amazon, Basalt, Cambrian, Pacific, Savannah, Alpine, Monsoon, Arctic]
  second: [Wing, Court, Annex, Pavilion, Floor, Arcade, Cloister, Rotunda]
quest:
  clock: battery
  deadline: before your torch goes flat
  hazard: {type: unlit, say: "The dark is thicker here. You have to turn your torch right up."}
  refuge: {type: wired, action: charge the torch, say: "You find a socket that works. The beam turns from brown to white."}
  lookout: {type: overlook, action: look over the galleries, say: "You can see most of the building from here, and trace a way through it."}
  locks:
    - {key: Staff Pass, flag: staff_door_open, blocked: "The door says Staff Only, and means it.", action: use the staff pass, say: "The slot swallows the pass, thinks, and lets you through."}
    - {key: Marrow Bone, flag: wolf_busy, blocked: "A stuffed wolf stands in the doorway, growling through its stitches.", action: throw the bone, say: "The wolf bounds after it, leaking a little sawdust."}
    - {key: Brass Handle, flag: grille_open, blocked: "A folding grille is shut, and someone has taken the handle.", action: fit the handle, say: "The grille clatters back, loudly enough to wake the rest of them."}
    - {key: Old Penny, flag: turnstile_paid, blocked: "An iron turnstile demands one penny, of a kind not made any more.", action: pay the penny, say: "It drops a long way. The turnstile spins free."}
  switches:
    - {sight: "An alarm panel winks on the wall.", action: switch off the alarm, flag: beams_off, say: "The code is on a note stuck to the panel. It stops winking.", blocked: "Red alarm beams criss-cross the way ahead."}
    - {sight: "A big friendly button says PRESS TO SEE THE TIDE GO OUT.", action: press the button, flag: tide_out, say: "A recorded gull cries, and somewhere a great deal of water drains away.", blocked: "The rock pool exhibit is at high tide, right across the corridor."}
    - {sight: "A winch holds a cable that runs off along the ceiling.", action: wind the winch, flag: squid_hoisted, say: "Something long and rubbery is lifted off a distant floor.", blocked: "The giant squid has come down on its cable and fills the passage."}
  trades:
    - {trader: the night cleaner, sight: "The night cleaner leans on a mop, surprised by nothing.", wants: Flask of Tea, asks: "'I've left my flask somewhere, and I don't do favours without tea.'", say: "She pours a cup and nods at her trolley. 'Take it. You never saw me.'"}
    - {trader: the magpie, sight: "A magpie has left its case and taken several things with it.", wants: Silver Teaspoon, asks: "It shows you a fork, a knife, and the place where a spoon would go.", say: "The set is complete. The magpie kicks something dull in your direction."}
    - {trader: the wax caveman, sight: "A wax caveman is rubbing two sticks together without much hope.", wants: Box of Matches, asks: "He points at the sticks, then at a picture of a matchbox.", say: "He strikes one, drips slightly with joy, and gives you all he owns."}
