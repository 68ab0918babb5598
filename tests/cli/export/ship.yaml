# A plain pitch with directions of its own, some of which a compiler would choke on.
title: The Ship
start: Deck
directions: {Fore: aft, port: starboard, in: out, class: 'null', über Bord: zurück, enter: exit}
villain: {name: The Captain, room: Cabin}
rooms:
  Deck: {fore: Bow, aft: Stern, port: Rail, starboard: Galley, down: Hold}
  Bow: {item: Rope, class: School}
  Stern: {in: Cabin}
  Rail: {exits: {Über-Bord: {to: Sea, one_way: true}}}
  Sea: {item: Oar, enter: Hold}
  Galley: {item: Ladle}
  School: {item: Chalk}
  Hold:
  Cabin:
