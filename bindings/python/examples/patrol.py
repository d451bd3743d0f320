"""Opens the doors of a level, walks its player east, and says what the team learns.

Usage: patrol.py LEVEL
"""

import sys

import fogline
from fogline.levels import Level

world = fogline.World()
level = Level.load(sys.argv[1])
blockers, _ = level.add_to_world(world)
info = level.get_info()
for index, blocker in enumerate(blockers):
    if level.get_blocker(index)[0].door:
        world.set_blocker_active(blocker, False)
x, z = info.start or (0, 0)
player = level.add_player(world, (x, 0, z))

grid, awareness = fogline.Grid(world), fogline.Awareness(world)
grid.set_map(info.layout)
grid.set_explorer(player)
for step in range(20):
    world.move_actor(player, (x + step, 0, z))
    grid.scan()
    awareness.update(0.25)
    for event in awareness.read_events():
        if event.observer_team == 0:
            print(event.kind.name, world.get_actor(event.actor)[1].name)
print(f"explored {grid.explored_share(team=0):.0%}")
