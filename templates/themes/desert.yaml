format: 1
theme: A caravan city that the dunes have just uncovered
plots:
  - title: The Thief of Wells
    story: >-
      Every well on the salt road went dry on the morning that the old city rose out of the sand. Your caravan has
      two days of water, and you can hear splashing under the palace.
    villain: The Thirsty King
    room: Great Cistern
    description: All the water for a hundred miles is here, and he is still drinking.
  - title: The Hour That Was Buried
    story: >-
      The city's astronomer foresaw its last day and stopped the sun to prevent it. It has been noon here ever since,
      and the noon is spreading.
    villain: The Noon Astronomer
    room: Hall of the Sundial
    description: Nothing here has a shadow except the old man, who has all of them.
  - title: A Bargain in Brass
    story: >-
      Your sister went into the ruins to haggle for a lamp and came off worst. She is now part of the stock, and the
      market sinks again at the next high wind.
    villain: The Brass Merchant
    room: Treasury
    description: A huge pair of scales hangs level, and one pan is just your size.
starts:
  Camel Lines: The camels have knelt with their backs to the city and will go no nearer.
  Lion Gate: Two stone lions stand up to their chins in sand.
  Last Milestone: The distance carved on it has been crossed out and replaced with HERE.
rooms:
  Toll House: {description: "The tariff on the wall lists silk, pepper and bad news.", items: [Clay Seal, Copper Coin]}
  Dune Street: {description: "You walk level with the upstairs windows.", items: [Indigo Veil, Walking Staff], type: hazard}
  Caravanserai: {description: "Forty arches surround a trough that still drips.", items: [Camel Bell, Saddle Blanket], type: refuge}
  Spice Market: {description: "The sacks have rotted, leaving neat hills of red and gold.", items: [Pouch of Saffron, Brass Scales]}
  Watchtower: {description: "The stair winds up to a view of sand, and beyond that, sand.", items: [Ram's Horn, Signal Mirror], type: lookout}
  Dyers' Yard: {description: "The vats are dry, each with a different sunset at the bottom.", items: [Crimson Sash, Lump of Alum], type: hazard}
  Potters' Lane: {description: "The wind plays a low note on every jar.", items: [Stoppered Jar, Oil Lamp]}
  Bathhouse: {description: "Stars of daylight fall through the dome onto a damp floor.", items: [Sea Sponge, Silver Ewer], type: refuge}
  Glassworks: {description: "Lightning has been at the sand here, and the whole yard glitters.", items: [Burning Glass, Hourglass], type: hazard}
  Pigeon Tower: {description: "A thousand niches, and in each a message that nobody collected.", items: [Sealed Letter, White Feather], type: lookout}
  Scribes' Hall: {description: "Every desk holds the same sentence, broken off at the same word.", items: [Reed Pen, Book of Names]}
  Armoury: {description: "The spears have been stacked by someone who meant to come back.", items: [Bronze Shield, Curved Dagger]}
  Sunken Garden: {description: "One pomegranate tree is alive, beside a thread of a spring.", items: [Pomegranate, Rose of Jericho], type: refuge}
  Salt Court: {description: "The paving is so white that you cross it with your eyes shut.", items: [Block of Salt, Parasol], type: hazard}
  Observatory: {description: "Bronze rings within rings still creep after the planets.", items: [Astrolabe, Lodestone], type: lookout}
  Queen's Tomb: {description: "Her statue has one finger raised, as if she did warn them.", items: [Lapis Ring, Ivory Flute]}
districts:
  first: [Jackal, Ibis, Myrrh, Amber, Falcon, Cedar, Scorpion, Gazelle, Tamarisk, Onyx, Locust, Jasmine]
  second: [Gate, Quarter, Hill, Wells, Steps, Road, Ward, Wall]
quest:
  clock: water
  deadline: before your waterskin is empty
  hazard: {type: scorching, say: "The heat comes down like a lid. You drink more than you meant to."}
  refuge: {type: spring, action: fill the waterskin, say: "It takes patience, a drop at a time, but the skin grows fat again."}
  lookout: {type: tower, action: survey the city, say: "From here the streets are as plain as the lines on your hand."}
  locks:
    - {key: Cedar Key, flag: cedar_door_open, blocked: "A cedar door is locked, and as sound as the day it was hung.", action: unlock the cedar door, say: "The pegs lift. The key has done its one job, and falls to dust."}
    - {key: Wooden Shovel, flag: arch_dug_out, blocked: "Sand fills the archway to within a hand of the top.", action: dig out the arch, say: "You break through just as the shovel does."}
    - {key: Jade Eye, flag: sphinx_content, blocked: "A stone sphinx blocks the way, winking. One socket is empty.", action: return the eye, say: "The sphinx blinks, forgets its riddle, and shuffles aside."}
    - {key: Cone of Incense, flag: hornets_asleep, blocked: "Hornets have built across the passage. Smoke might calm them.", action: burn the incense, say: "The hum sinks to a snore."}
  switches:
    - {sight: "A stone counterweight hangs here by one frayed cord.", action: snap the cord, flag: portcullis_up, say: "The stone drops into the dark. Somewhere, bronze grinds upward.", blocked: "A bronze portcullis is down. Its counterweight must have stuck."}
    - {sight: "A tall mirror on a pivot faces the wall.", action: turn the mirror, flag: sun_door_open, say: "A bar of sunlight leaps away across the rooftops.", blocked: "This door has no handle, only a golden disc that waits for sunlight."}
    - {sight: "A gong hangs here, green with age.", action: strike the gong, flag: guards_dismissed, say: "The note rolls through the city. It is the signal for the end of the watch.", blocked: "Two clay guards cross their spears. No gong has told them that their watch is over."}
  trades:
    - {trader: the storyteller, sight: "A storyteller sits on a mat, stuck in the middle of a tale.", wants: Torn Page, asks: "'And then, and then... it was on the last page. Have you seen it?'", say: "'Oh, that is how it ends!' She pays you from her bowl."}
    - {trader: the monkey, sight: "A monkey in a tiny waistcoat is hiding something behind its back.", wants: Bunch of Dates, asks: "It mimes eating a date, and spits an imaginary stone at you.", say: "It needs both hands for the dates, and drops its prize at your feet."}
    - {trader: the surveyor, sight: "A sunburnt surveyor is measuring the same wall again.", wants: Plumb Line, asks: "'Nothing here is straight. Bring my plumb line and I can prove it.'", say: "'I knew it,' he says happily, and gives you his best find."}
