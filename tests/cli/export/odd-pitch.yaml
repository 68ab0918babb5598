# All that a plain pitch may have beyond the usual.
title: 'The "Odd" One''s \ {tale} """'
story: >-
  The lamp has gone dark and a ferry is due by midnight, which takes more than one line of source to say, however it
  is cut.
goal: 收集所有的东西，然后在天亮以前找到守门的人，收集所有的东西，然后在天亮以前找到守门的人，收集所有的东西。
start: item
villain: {name: "{VILLAIN} %s", room: None, win: collect, needs: [Épée, def]}
limits: {turns: 12}
carrying: [Mayor’s Seal]
items: {def: {description: 'It says "no".'}}
rooms:
  item: {up: north, ne: None, down: description, description: Bare.}
  north: {items: [def, Straße], sw: {to: description, one_way: true}}
  description: {item: Épée}
  None: {description: Cold.}
