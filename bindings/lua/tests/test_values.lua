-- Each form of argument and result, and the ways to get it wrong.
---@diagnostic disable: param-type-mismatch, assign-type-mismatch, inject-field
local fogline = require("fogline")
local expect = require("tests.expect")
local same, refusal = expect.same, expect.refusal

local ROOM = {cells = {0, 0, 3, 2}}
local tests = {}

local function walled()
    local world = fogline.World()
    return world, world:add_wall({{2, -2}, {x = 2, z = 2}}, 0.1, {user = 2ULL ^ 64 - 1})
end

function tests.options_come_back_as_they_went_in()
    local world, wall = walled()
    local options = {name = "Ægir 霧", team = 3, active = false, user = 7,
                     signature = {[0] = 1, 0, 0, 0, 0, 0, 0, 0.5}}
    local actor = world:add_actor({position = {1, 2, 3}}, options)
    world:set_actor(actor, world:get_actor(actor))
    same({world:get_actor(actor)}, {{position = {x = 1, y = 2, z = 3}, range = 14}, options})
    world:set_senses(actor, {{blip = true}, {range = 3}})
    same(world:get_senses(actor), {{blip = true, range = 14}, {blip = false, range = 3}})
    same(world:sight_cast_ray({0, 1, 0}, {1, 0, 0}, 9), {blocker = wall, user = 2ULL ^ 64 - 1})
    same(world:sight_cast_ray({0, 1, 0}, {1, 0, 0}, 9, {ignore = {wall}}).blocker, nil)
    same(world:sight_explain({}, {5, 1, 0}), "blocker")
    same({world:next_actor(), world:next_actor(actor)}, {actor})
    same(fogline.layout_cell_to_ground(ROOM, {2, 1}), {x = 2.5, z = 1.5})
    same(#fogline.layout_cell_corners(ROOM, {0, 0}), 4)
end

function tests.bulk_calls_take_tables_or_arrays()
    local world, targets = walled(), {{5, 1, 0}, {1, 1, 0}, {5, 1, 9}}
    local into = fogline.array("bool", 3)
    same(world:sight_clear_many(fogline.array("vec3", 3), targets, nil, into) == into, true)
    same(into:table(), {false, true, true})
    local seen = world:sight_perceive_many({}, fogline.array("vec3", targets))
    same(seen[1], {visible = false, distance = 5})
    same(world:sight_look_ahead({}, targets, 9, 9, 1):table(), {true, true, true})
    same(#world:sight_clear_many({}, {}), 0)
    same(world:debug_list_lines(fogline.DebugKind.sight, nil, {}, {1, 1, 0})[1].to, {x = 1, y = 1})
end

function tests.an_id_survives_being_written_as_text()
    local world, wall = walled()
    local pillar, light, actor = world:add_cylinder({9, 9}, 1), world:add_light({}), world:add_actor()
    for _, id in ipairs({wall, pillar, light, actor}) do
        same(tonumber(tostring(id)), id)
    end
    world:remove_blocker(tonumber(tostring(wall)))
    same({world:next_blocker(), world:next_light(), world:next_actor()}, {pillar, light, actor})
    refusal("stale id", world.remove_blocker, world, actor)
end

function tests.a_signature_is_looked_up_by_the_kind_of_sense()
    local world = fogline.World()
    local guard, thief = world:add_actor(), world:add_actor({position = {1, 0, 0}}, {team = 1})
    local awareness, viewer, options = fogline.Awareness(world), world:get_actor(thief)
    same(awareness:sample(guard, thief).visible, true)
    options.signature[0] = 0
    world:set_actor(thief, viewer, options)
    same(awareness:sample(guard, thief).visible, false)
end

function tests.a_cells_state_is_one_number_everywhere()
    local grid = fogline.Grid(fogline.World())
    grid:set_map(ROOM)
    grid:set_cells(0, {0, 0, 1, 1}, fogline.CellState.explored)
    same({grid:cell_state(0, {0, 0}), grid:get_cells(0, ROOM.cells)[1]},
         {fogline.CellState.explored, fogline.CellState.explored})
end

function tests.a_list_grows_to_fit()
    local world = walled()
    local player = world:add_actor()
    for i = 1, 300 do
        world:add_actor({position = {-1, 0, i / 100}}, {team = 1})
    end
    local awareness = fogline.Awareness(world)
    awareness:update(0.1)
    same(#awareness:list_targets(player), 300)
    same(#awareness:read_events(), 301)
    same(awareness:read_events(300), {{kind = "spotted", actor = player}})
    same(awareness:list_sightings({{5, 0, 0}, {1, 0, 0}}, {observers = {player}, omniscient = true}),
         {{place = 1}})
end

function tests.a_save_loads_and_a_damaged_one_does_not()
    local world, other = walled(), fogline.World()
    local save = world:match_save()
    refusal(fogline.status_name("save_truncated"), other.match_load, other, save:sub(1, -2))
    other:match_load(save)
    same(other:match_hash(), world:match_hash())
end

function tests.a_mistake_is_named_and_changes_nothing()
    local world, wall = walled()
    local actor = world:add_actor()
    local before, grid, points = world:match_hash(), fogline.Grid(world), fogline.array("vec3", 2)
    for words, mistake in pairs({
        ["from needs {x, y, z}"] = function() world:sight_clear({0, 0}, {1, 1, 1}) end,
        ["to needs 2 elements, not 1"] = function() world:sight_clear_many(points, {{1, 1, 1}}) end,
        ["the result needs 2"] = function() world:sight_light_at(points, fogline.array("float", 1)) end,
        ["array of vec2, not of vec3"] = function() world:add_wall(points, 1) end,
        ["points needs a list"] = function() world:add_wall(7, 1) end,
        ["opaque needs 6 elements"] = function() world:add_tiles(ROOM, {1}) end,
        ["viewer has no field 'rnage'"] = function() world:add_actor({rnage = 1}) end,
        ["mode cannot be 'bush'"] = function() world:add_cylinder({0, 0}, 1, {mode = "bush"}) end,
        ["colour needs a list of 3"] = function() world:add_light({colour = {1, 1}}) end,
        ["cannot have [4]"] = function() world:add_light({colour = {1, 1, 1, 1}}) end,
        ["cannot have [0]"] = function() world:add_wall({[0] = {0, 0}, {1, 1}, {2, 2}}, 1) end,
        ["cannot have [range]"] = function() world:set_senses(actor, {range = 5}) end,
        ["cannot have [8]"] = function()
            world:add_actor(nil, {signature = {0, 1, 1, 1, 1, 1, 1, 1}})
        end,
        ["0 to 255, not 256"] = function() world:add_tiles(ROOM, {0, 0, 0, 256, 0, 0}) end,
        ["0 to 255, not 0.5"] = function() world:add_tiles(ROOM, {0, 0, 0, 0.5, 0, 0}) end,
        ["one flat list"] = function() world:add_tiles(ROOM, {{0, 0, 0}, {0, 0, 0}}) end,
        ["radius needs a number, not nil"] = function() world:add_cylinder({0, 0}, nil) end,
        ["active needs true or false"] = function() world:set_blocker_active(wall, nil) end,
        ["id needs an id"] = function() world:remove_actor(actor + 0.5) end,
        ["CellState has no 'seen'"] = function() return fogline.CellState.seen end,
        ["only of actor_id, bool"] = function() fogline.array("byte", 1) end,
        ["length is no index"] = function() points.length = 3 end,
        ["table expected"] = function() table.insert(points, {0, 0, 0}) end,
        ["test_values.lua:"] = function() world:add_actor({rnage = 1}) end,
        ["name holds a zero"] = function() world:add_actor(nil, {name = "a\0b"}) end,
        ["team needs a whole number"] = function() world:set_allies(0.5, 0) end,
        ["add_cylinder: "] = function() world:add_cylinder({0, 0 / 0}, 1) end,
        ["grid needs a Grid"] = function() world:match_hash(world) end,
        ["world needs a World"] = function() world.revision(nil) end,
        ["cell_rects needs 6"] = function() grid:set_map(ROOM, {cell_rects = {{0, 0, 1, 1}}}) end,
        ["get_cells: "] = function() grid:get_cells(0, {0, 0, -1, -1}) end,
        ["0 is no index"] = function() return points[0] end,
        ["3 is no index"] = function() points[3] = {0, 0, 0} end,
    }) do
        refusal(words, mistake)
    end
    same(world:match_hash(), before)
end

function tests.the_module_can_be_loaded_again()
    package.loaded.fogline, package.loaded["fogline.runtime"] = nil, nil
    same(require("fogline").World():get_info().actor_count, 0)
end

return tests
