-- A yard under a smooth fog. With a file's name, it walks by itself and saves a picture there.
local ffi = require("ffi")
local fogline = require("fogline")

local SCALE, SPEED = 24, 6
local WALLS = {
    {{1, 1}, {31, 1}, {31, 17}, {1, 17}, {1, 1}},
    {{11, 1}, {11, 7}}, {{11, 10}, {11, 17}}, {{24, 17}, {24, 12}, {28, 12}},
}
local DOOR = {{11, 7}, {11, 10}}
local PILLARS = {{5, 5}, {6, 13}, {16, 5}, {21, 6}, {15, 13}, {26, 4}}

local world = fogline.World()
for _, points in ipairs(WALLS) do
    world:add_wall(points, 0.15)
end
for _, centre in ipairs(PILLARS) do
    world:add_cylinder(centre, 0.7)
end
local door, is_shut = world:add_wall(DOOR, 0.15), true

local place = {x = 4, y = 0, z = 8.5}
local hero = world:add_actor({position = place, range = 11})
local guards = {}
for i, position in ipairs({{20, 0, 13}, {27, 0, 15}, {3, 0, 14}}) do
    guards[i] = world:add_actor({position = position}, {team = 1})
end

local grid, awareness = fogline.Grid(world), fogline.Awareness(world)
grid:set_map({cells = {0, 0, 32, 18}})
grid:set_explorer(hero)
local map = fogline.FogMap(grid, {fade_seconds = 0.2})

-- A texel's red is sight, and its green is memory.
local shader = love.graphics.newShader([[
    vec4 effect(vec4 colour, Image map, vec2 at, vec2 pixel) {
        vec4 texel = Texel(map, at);
        return vec4(0.03, 0.06, 0.1, 1.0 - 0.4 * texel.g - 0.6 * texel.r);
    }
]])
local texels, texture, area, shot

local function upload(info)
    if info.new_map then
        texels, area = love.image.newImageData(info.width, info.height), info.area
        texture = love.graphics.newImage(texels, {linear = true})
    end
    if info.rects and #info.rects > 0 then
        ffi.copy(texels:getFFIPointer(), info.pixels:pointer(), #info.pixels)
        texture:replacePixels(texels)
    end
end

local function step(across, down, seconds)
    local to = {x = place.x + across * SPEED * seconds, y = 0, z = place.z + down * SPEED * seconds}
    if world:sight_clear(place, to) then
        place = to
    end
    world:move_actor(hero, place)
    grid:update()
    awareness:update(seconds)
    upload(map:update(seconds))
end

function love.keypressed(key)
    if key == "space" then
        is_shut = not is_shut
        world:set_blocker_active(door, is_shut)
    end
end

function love.load(arguments)
    shot = arguments[1]
    if shot then
        love.keypressed("space")
        for _ = 1, 140 do
            step(1, 0, 1 / 60)
        end
    end
end

local function axis(less, more)
    return (love.keyboard.isDown(more) and 1 or 0) - (love.keyboard.isDown(less) and 1 or 0)
end

function love.update(seconds)
    step(axis("left", "right"), axis("up", "down"), seconds)
end

local function draw_wall(points)
    for i = 2, #points do
        love.graphics.line(points[i - 1][1], points[i - 1][2], points[i][1], points[i][2])
    end
end

local function draw_fog()
    love.graphics.setShader(shader)
    love.graphics.draw(texture, area.min_x, area.min_z, 0,
                       (area.max_x - area.min_x) / texture:getWidth(),
                       (area.max_z - area.min_z) / texture:getHeight())
    love.graphics.setShader()
end

local function save_and_quit(picture)
    local file = assert(io.open(shot, "wb"))
    file:write(picture:encode("png"):getString())
    file:close()
    love.event.quit()
end

function love.draw()
    love.graphics.clear(0.8, 0.72, 0.52)
    love.graphics.scale(SCALE)
    love.graphics.setLineStyle("rough")
    love.graphics.setLineWidth(0.3)
    love.graphics.setColor(0.35, 0.3, 0.38)
    for _, points in ipairs(WALLS) do
        draw_wall(points)
    end
    for _, centre in ipairs(PILLARS) do
        love.graphics.circle("fill", centre[1], centre[2], 0.7, 32)
    end
    love.graphics.setColor(0.55, 0.3, 0.1, is_shut and 1 or 0.2)
    draw_wall(DOOR)
    draw_fog()
    for _, guard in ipairs(guards) do
        local contact = awareness:get_contact(0, guard)
        love.graphics.setColor(0.8, 0.1, 0.1, contact.fade)
        love.graphics.circle("fill", contact.position.x, contact.position.z, 0.4, 32)
    end
    love.graphics.setColor(0.15, 0.35, 0.9)
    love.graphics.circle("fill", place.x, place.z, 0.4, 32)
    if shot then
        love.graphics.captureScreenshot(save_and_quit)
    end
end
