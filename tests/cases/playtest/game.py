rooms = {
    'Hall': {'north': 'Den', 'east': 'Lair'},
    'Den': {'south': 'Hall', 'west': 'Loft', 'item': 'Rope'},
    'Loft': {'east': 'Den', 'item': 'Old Lamp'},
    'Lair': {'west': 'Hall'},
}
here = 'Hall'
bag = []
# opening
while True:
    print('You are in the', here, 'with', bag)
    if here == 'Lair':
        print('The ogre runs off.' if len(bag) == 2 else 'The ogre eats you.')
        break
    verb, _, noun = input('Now what? ').partition(' ')
    if verb == 'go' and noun != 'item' and noun in rooms[here]:
        here = rooms[here][noun]
    elif verb == 'get' and noun == rooms[here].get('item'):
        bag.append(rooms[here].pop('item'))
    else:
        print('Nothing happens.')
