format: 1
theme: A fishing town in a fog that will not lift
plots:
  - title: The Bell Under the Bay
    story: >-
      For nine nights a bell has rung under the water, and each night one more boat has slipped its mooring and
      followed the sound. Tonight your father's boat is tugging at its rope.
    villain: The Drowned Sexton
    room: Sunken Belfry
    description: Green light, a slick rope, and someone hauling on it.
  - title: False Lights
    story: >-
      A lamp is burning on the headland where no lamp should be, and the mail boat is steering for it. Between the
      two lies half a mile of rock.
    villain: The Wrecker
    room: Headland Tower
    description: A stolen lamp turns slowly above a heap of other people's luggage.
  - title: What the Fog Is Owed
    story: >-
      The town once bought a summer of full nets and never paid. Now the fog has come to collect, one street at a
      time, and yours is next.
    villain: The Grey Creditor
    room: Customs House
    description: Every ledger lies open at the same page, and the ink is still wet.
starts:
  Ferry Steps: The last ferry has left you here and backed away into the white.
  Coast Road: The signpost drips. Somewhere below, a town is keeping very quiet.
  Market Cross: Four lanes meet at a stone cross, and the fog has swallowed the ends of them all.
rooms:
  Fish Market: {description: "The slabs are scrubbed and bare. Even the cats have gone.", items: [Gutting Knife, Bag of Salt]}
  Slipway: {description: "Weed slicks the stones all the way down to the water.", items: [Boat Hook, Cork Float], type: hazard}
  Net Loft: {description: "Brown nets hang from the beams, swaying without a draught.", items: [Casting Net, Bone Needle], type: lookout}
  Chandlery: {description: "It smells of tar and paraffin. The till is open and full.", items: [Signal Flare, Brass Compass], type: refuge}
  Rope Walk: {description: "A shed so long that your footsteps come back late.", items: [Coil of Rope, Marlinspike]}
  Anchor Inn: {description: "Six pints stand on the bar, each with one sip taken.", items: [Flask of Rum, Concertina], type: refuge}
  Smokehouse: {description: "A thousand herring watch you from their rods.", items: [Tinderbox, Leather Apron]}
  Boathouse: {description: "A half-built hull fills the dark like the ribs of a whale.", items: [Ash Oar, Pot of Pitch]}
  Widow's Walk: {description: "The rail is worn pale by generations of waiting hands.", items: [Spyglass, Wool Shawl], type: lookout}
  Ice House: {description: "Blocks of last winter sweat under their sawdust.", items: [Ice Tongs, Oilskin]}
  Lifeboat Station: {description: "The boat is here, the crew's boots are here, and the crew is not.", items: [Foghorn, Life Belt], type: refuge}
  Mudflats: {description: "Your footprints fill with water as fast as you make them.", items: [Cockle Rake, Sea Boots], type: hazard}
  Sailors' Chapel: {description: "Model ships hang from the rafters, all pointing out to sea.", items: [Hymn Book, Silver Handbell]}
  Pilot's Cottage: {description: "The window faces the bar. The barometer has stuck at Change.", items: [Tide Table, Harbour Chart], type: lookout}
  Breakwater: {description: "Waves you cannot see burst against the wall and fall on you as rain.", items: [Sounding Lead, Mooring Chain], type: hazard}
  Smugglers' Cave: {description: "The tide mark is well above your head.", items: [Hagstone, Gold Sovereign], type: hazard}
districts:
  first: [Gull, Kelp, Herring, Cockle, Curlew, Limpet, Samphire, Whelk, Tern, Shingle, Otter, Mackerel]
  second: [Point, Cove, Reach, Quay, Sound, Ness, Haven, Strand]
quest:
  clock: lamp_oil
  deadline: before your lamp burns dry
  hazard: {type: sea-swept, say: "Spray gets under the glass, and your lamp spits and gutters."}
  refuge: {type: shelter, action: fill the lamp, say: "There is a can of paraffin behind the door. The flame stands up again."}
  lookout: {type: lookout, action: peer through the fog, say: "For a moment the fog thins, and the town lies below you like a chart."}
  locks:
    - {key: Rusty Key, flag: gate_unlocked, blocked: "An iron gate, furred with rust, is padlocked shut.", action: unlock the gate, say: "The padlock gives, and the key snaps off inside it."}
    - {key: Crowbar, flag: boards_off, blocked: "Storm boards are nailed across the way.", action: prise off the boards, say: "The nails shriek out. The crowbar is bent past any further use."}
    - {key: Long Plank, flag: gap_bridged, blocked: "The boardwalk has fallen in, and black water slops in the gap.", action: lay the plank, say: "It reaches, with an inch to spare at each end."}
    - {key: Smoked Kipper, flag: seal_moved, blocked: "A bull seal lies across the path and shows you its teeth.", action: throw the kipper, say: "The seal pours itself after the kipper and does not come back."}
  switches:
    - {sight: "A capstan stands here, its chain running off into the fog.", action: turn the capstan, flag: bridge_down, say: "Link by link the chain pays out. Somewhere a bridge thumps down.", blocked: "The footbridge is raised. Its chain leads away to a capstan."}
    - {sight: "A sluice wheel juts from the ground.", action: open the sluice, flag: lane_drained, say: "Water thunders away beneath your feet.", blocked: "The lane is flooded to the eaves. There must be a sluice."}
    - {sight: "A ferry bell hangs from a post.", action: ring the ferry bell, flag: raft_called, say: "Far off, a rope creaks, and a raft begins to cross by itself.", blocked: "The raft is on the far bank. The notice says to ring for it."}
  trades:
    - {trader: the eel catcher, sight: "An eel catcher sits on a bucket, sucking an empty pipe.", wants: Tobacco Tin, asks: "'Find my tobacco tin and I'll see you right.'", say: "He fills his pipe, then fishes something out of the bucket for you."}
    - {trader: the net mender, sight: "A net mender works by touch, squinting.", wants: Spectacles, asks: "'I put my spectacles down somewhere, and now I can't see to look.'", say: "She looks you up and down, sighs, and hands over what she was sitting on."}
    - {trader: the cabin boy, sight: "A cabin boy hides here with his knees under his chin.", wants: Currant Bun, asks: "'I've had nothing since Tuesday. I'd swap anything for a bun.'", say: "The bun is gone in two bites. He keeps his word."}
