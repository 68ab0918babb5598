format: 1
theme: An old opera house on opening night
plots:
  - title: The Understudy
    story: >-
      She has known the part for sixty years and has never once been asked to go on. Tonight the leading lady is
      missing, and so is everyone else who could sing it.
    villain: The Eternal Understudy
    room: Star Dressing Room
    description: All the bulbs round the mirror are lit, and only the mirror has anyone in it.
  - title: One Star
    story: >-
      Every show that he reviews closes the same night, and its cast is never seen again. He has taken his usual
      seat and uncapped his pen.
    villain: The Critic
    room: Royal Box
    description: Red plush, cold air, and the scratch of a nib.
  - title: The Unfinished Overture
    story: >-
      The orchestra began the overture three days ago and cannot stop. The last page of the score was never written,
      and the man with the baton will not hear of ending without it.
    villain: The Maestro
    room: Orchestra Pit
    description: Forty grey musicians saw away, and their eyes beg you to do something.
starts:
  Stage Door: Rain, bins, and a sign that says Artists Only. You go in anyway.
  Foyer: The chandelier is lit and the carpet is brushed, but nobody has come to take your coat.
  Grand Staircase: Marble cherubs hold up the lamps and avoid your eye.
rooms:
  Box Office: {description: "Every seat is sold, all to the same name.", items: [Front Row Ticket, Seating Plan]}
  Cloakroom: {description: "Some of these coats have been waiting since before you were born.", items: [Opera Cloak, Top Hat]}
  Crush Bar: {description: "The interval drinks are poured and going flat.", items: [Champagne Bottle, Soda Siphon], type: refuge}
  Upper Circle: {description: "From up here the stage is the size of a playing card.", items: [Opera Glasses, Programme], type: lookout}
  Manager's Office: {description: "Unpaid bills are spiked in order of how rude they are.", items: [Signed Contract, Pocket Watch]}
  Green Room: {description: "It is brown. The sofa has heard every complaint there is.", items: [Throat Lozenge, Bouquet], type: refuge}
  Rehearsal Room: {description: "The mirrors copy you half a beat late.", items: [Metronome, Tuning Fork]}
  Wardrobe: {description: "Kings, nuns and a pantomime horse hang shoulder to shoulder.", items: [Velvet Mask, Dressmaker's Shears], type: refuge}
  Wig Room: {description: "Rows of wooden heads have just stopped talking.", items: [Powdered Wig, Hand Mirror]}
  Music Library: {description: "The shelves sag under every note that was ever cut.", items: [Lost Aria, Red Pencil]}
  Prop Store: {description: "Plaster hams, rubber daggers and a throne that is only a front.", items: [Tin Crown, Wooden Sword], type: hazard}
  Prompt Corner: {description: "A stool, a shaded lamp and a slit that looks out on everything.", items: [Prompt Book, Cue Whistle], type: lookout}
  Scene Dock: {description: "A forest leans against a palace, and both lean over you.", items: [Paper Moon, Thunder Sheet], type: hazard}
  Lighting Gallery: {description: "Hot lamps tick in the dark, each one aimed at something.", items: [Limelight, Amber Filter], type: lookout}
  Fly Loft: {description: "Sixty feet of air, crossed by a plank and a great many ropes.", items: [Sandbag, Flying Harness], type: hazard}
  Trap Room: {description: "Chalk on the ceiling marks where the demons go up.", items: [Smoke Pellet, Ghost Light], type: hazard}
districts:
  first: [Gilded, Crimson, Ivory, Regent, Empress, Harlequin, Lyric, Phoenix, Mermaid, Swan, Apollo, Orpheus]
  second: [Wing, Court, Arcade, Pavilion, Rotunda, Terrace, Annex, Parade]
quest:
  clock: nerve
  deadline: before your nerve fails
  hazard: {type: haunted, say: "Just behind you, someone begins to clap, very slowly."}
  refuge: {type: cosy, action: take a deep breath, say: "In for four, out for eight. Your knees agree to carry on."}
  lookout: {type: vantage, action: listen to the house, say: "The building was made to carry a whisper, and it carries one to you."}
  locks:
    - {key: Pass Key, flag: pass_door_open, blocked: "The pass door is locked, as it must be during a performance.", action: unlock the pass door, say: "The key turns, and then will not come out."}
    - {key: Stick of Greasepaint, flag: hinge_greased, blocked: "A door has seized on its hinges. It needs grease of some kind.", action: grease the hinges, say: "You use the whole stick. The door swings open, looking ten years younger."}
    - {key: Rope Ladder, flag: ladder_hung, blocked: "The stairs here are only painted on. You would need a ladder.", action: hang the ladder, say: "It catches on a hook, and holds."}
    - {key: Gilt Invitation, flag: usher_satisfied, blocked: "An usher made mostly of dust holds out a glove for your invitation.", action: present the invitation, say: "He tears it in half, bows, and settles gently on the carpet."}
  switches:
    - {sight: "A red lever is marked SAFETY CURTAIN.", action: pull the red lever, flag: iron_raised, say: "Counterweights rumble down inside the walls.", blocked: "The iron safety curtain is down. Its lever is somewhere else."}
    - {sight: "A crank in the floor is marked REVOLVE.", action: wind the crank, flag: revolve_turned, say: "With a groan, part of the building turns to face the other way.", blocked: "The revolve has stopped with a castle wall across the doorway."}
    - {sight: "A brass gas tap is turned hard off.", action: turn on the gas, flag: passage_lit, say: "Pop, pop, pop. Lamps light one after another into the distance.", blocked: "The gas is off in this passage, and it is too dark to find the floor."}
  trades:
    - {trader: the dresser, sight: "A dresser is searching the floor with her mouth full of pins.", wants: Silver Thimble, asks: "'Mm mmble,' she says, and holds up a sore finger with no thimble on it.", say: "She takes out the pins, smiles, and finds something for you in her apron."}
    - {trader: the old tenor, sight: "An old tenor sits on a hamper, waiting to be recognised.", wants: Press Cutting, asks: "'They wrote about me once. If only I had kept the cutting.'", say: "He reads it twice, weeps beautifully, and insists that you take a gift."}
    - {trader: the theatre cat, sight: "The theatre cat is lying on something, on purpose.", wants: Salmon Sandwich, asks: "The cat looks at you as if you might at least have brought salmon.", say: "The cat gets up in its own time, and you take what was underneath."}
