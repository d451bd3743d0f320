-- A stale id or a closed object is an error, and never a crash.
local fogline = require("fogline")
local expect = require("tests.expect")
local same, refusal = expect.same, expect.refusal

local ROOM = {cells = {0, 0, 3, 2}}
local tests = {}

---A value for each name that a parameter can have. The ids are stale.
local function new_scene()
    local world = fogline.World()
    local actor = world:add_actor()
    world:remove_actor(actor)
    ---@type table<string, any>
    local scene = {world = world, grid = fogline.Grid(world), awareness = fogline.Awareness(world),
                   layout = ROOM, terrain = {}, active = true, state = "visible"}
    scene.snapshot = fogline.GridSnapshot(scene.grid)
    for value, names in pairs({
        [actor] = "id actor victim attacker",
        [""] = "save bytes packet",
        [{}] = "options viewer light traits report query points positions actors senses opaque " ..
            "heights targets places viewers",
        [{0, 0, 0, 0}] = "cells corners area",
        [{1, 1}] = "centre point place cell",
        [{1, 1, 1}] = "position direction",
    }) do
        for name in names:gmatch("%S+") do
            scene[name] = value
        end
    end
    return scene
end

-- Where one name stands for different types.
local ARGUMENTS = {
    move_layer = {1, {0, 0}}, sight_clear = {{0, 0, 0}, {0, 0, 0}}, sight_clear_many = {{}, {}},
    sight_cast_ray = {{0, 0, 0}, {1, 0, 0}, 1}, sight_perceive = {{}, {0, 0, 0}},
    sight_explain = {{}, {0, 0, 0}}, pick_target = {1, {0, 0, 0}, {1, 0, 0}, 1},
    find_hiding = {{0, 0}}, Awareness_sample = {1, 1}, debug_list_lines = {0}, add_tiles = {ROOM},
}
local LEFT_OUT = {filter = true, question = true, explorer = true, into = true, facing = true,
                  facings = true, where = true, cell_rects = true, changes = true, frame = true,
                  depth = true, calibration = true}

---The arguments, and the first one's name.
local function arguments_of(action, first, scene)
    local values, count = {}, debug.getinfo(action, "u").nparams
    for i = first, count do
        local name = debug.getlocal(action, i)
        values[i - first + 1] = not LEFT_OUT[name] and (scene[name] or 0) or nil
    end
    return values, debug.getlocal(action, first)
end

local function each_method(visit)
    for class_name, create in pairs(fogline) do
        if type(create) == "function" and class_name:find("^%u") then
            local scene = new_scene()
            local object = class_name == "World" and scene.world
                or create(unpack(arguments_of(create, 1, scene), 1, 4))
            local calls = {}
            for name, method in pairs(getmetatable(object)) do
                if type(method) == "function" then
                    local values, first = arguments_of(method, 2, scene)
                    values = ARGUMENTS[class_name .. "_" .. name] or ARGUMENTS[name] or values
                    calls[function() method(object, unpack(values, 1, 8)) end] = first or ""
                end
            end
            visit(scene.world, calls)
        end
    end
end

function tests.closing_the_world_closes_all_that_was_made_for_it()
    local count = 0
    each_method(function(world, calls)
        world:close()
        for call in pairs(calls) do
            refusal("is closed", call)
            count = count + 1
        end
    end)
    assert(count > 120)
end

function tests.a_stale_id_is_an_error()
    local count = 0
    each_method(function(_, calls)
        for call, first in pairs(calls) do
            if first == "id" or first == "actor" or first == "victim" then
                refusal("stale id", call)
                count = count + 1
            end
        end
    end)
    assert(count > 30)
end

function tests.objects_are_closed_and_collected_in_any_order()
    math.randomseed(1)
    for run = 1, 2000 do
        local world = fogline.World()
        local grid, awareness = fogline.Grid(world), fogline.Awareness(world)
        awareness:set_grid(0, grid)
        local snapshot = fogline.MatchSnapshot(world, grid, awareness)
        local objects = {world, grid, awareness, snapshot, fogline.GridView(grid)}
        for _ = 1, run % 6 do
            table.remove(objects, math.random(#objects)):close()
            assert(snapshot:is_closed() or not (grid:is_closed() or awareness:is_closed()))
        end
    end
end

function tests.an_object_keeps_what_it_uses_until_it_is_collected()
    local held = {fogline.World()}
    local handles = {held[1]._handle}
    held[2], held[3] = fogline.Grid(held[1]), fogline.Awareness(held[1])
    held[3]:set_grid(0, held[2])
    handles[2], held[1], held[2] = held[2]._handle, nil, nil
    collectgarbage()
    assert(handles[1].pointer and handles[2].pointer)
    held[3] = nil
    collectgarbage()
    collectgarbage()
    assert(not handles[1].pointer and not handles[2].pointer)
end

function tests.a_lent_array_ends_with_the_next_change()
    local world = fogline.World()
    local snapshot = fogline.MatchSnapshot(world)
    snapshot:capture()
    local ground = world:add_terrain({rows = 2, columns = 2}, {1, 2, 3, 4})
    local heights = assert(world:get_blocker(ground).heights)
    same(heights:table(), {1, 2, 3, 4})
    refusal("cannot be written", function() heights[1] = 0 end)
    snapshot:restore()
    refusal("World has changed", function() return heights[1] end)

    local colours = assert(fogline.Lightmap(world, ROOM):update().colours)
    collectgarbage()
    same({#colours, colours[24]}, {24, 255})
    world:close()
    refusal("Lightmap is closed", colours.pointer, colours)
end

return tests
