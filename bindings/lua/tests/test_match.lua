local fogline = require("fogline")
local same = require("tests.expect").same

local function position_of(i, tick)
    return {i % 2 == 0 and 28.5 - tick / 2 or 3.5 + tick / 2, 0, 1.5 + 4 * i}
end

---The scripted match of bindings/match.c.
local function start()
    local world, layout, opaque = fogline.World({ambient = 0.25}), {cells = {0, 0, 32, 32}}, {}
    for i = 1, 32 * 32 do
        opaque[i] = i % 37 == 1
    end
    world:add_tiles(layout, opaque)
    world:add_cylinder({10, 12}, 2, {mode = "brush"})
    world:add_light({position = {16, 2, 16}, range = 12})
    local door = world:add_wall({{16, 4}, {16, 14}}, 0.25)
    local grid = fogline.Grid(world)
    grid:set_map(layout)
    local awareness = fogline.Awareness(world)
    local actors, positions = fogline.array("actor_id", 6), fogline.array("vec3", 6)
    for i = 1, 6 do
        actors[i] = world:add_actor({position = position_of(i, 0), range = 10}, {team = (i - 1) % 2})
        grid:set_explorer(actors[i])
    end
    return world, grid, awareness, function(tick)
        for i = 1, 6 do
            positions[i] = position_of(i, tick)
        end
        world:move_actors(actors, positions)
        if tick == 20 then
            world:set_blocker_active(door, false)
        end
        grid:update()
        awareness:update(0.125)
    end
end

local tests = {}

function tests.the_match_reaches_the_native_hash_and_again_after_each_rollback()
    local world, grid, awareness, play = start()
    local snapshot = fogline.MatchSnapshot(world, grid, awareness)
    snapshot:capture()
    -- Often enough to be compiled.
    for _ = 1, 20 do
        snapshot:restore()
        for tick = 1, 40 do
            play(tick)
        end
        same(world:match_hash(grid, awareness), os.getenv("FOGLINE_MATCH_HASH"))
    end
end

function tests.a_replica_learns_what_its_team_knows()
    local _, grid, awareness, play = start()
    local feed, client = fogline.Feed(awareness, grid), fogline.World()
    local fog = fogline.Grid(client)
    local replica, known = fogline.Replica(client, fog), nil
    for tick = 1, 20 do
        play(tick)
        feed:update()
        known = replica:apply(feed:write(known and known.acknowledgement))
    end
    same(#known.contacts, 3 + #awareness:list_contacts(0))
    same(known.actors, nil)
    same(fog:explored_share(0), grid:explored_share(0))
end

return tests
