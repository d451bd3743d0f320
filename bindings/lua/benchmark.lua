-- Run it where fogline-call-cost has run, with what that printed as arguments.
local ffi = require("ffi")
local fogline = require("fogline")

local function contents(path)
    return assert(io.open(path, "rb")):read("*a")
end

local world, bytes = fogline.World(), contents("lines.bin")
world:match_load(contents("world.save"))
local count = #bytes / 24
local starts, ends = fogline.array("vec3", count), fogline.array("vec3", count)
ffi.copy(starts:pointer(), bytes, #bytes / 2)
ffi.copy(ends:pointer(), bytes:sub(#bytes / 2 + 1), #bytes / 2)

local function measure(name, in_c, job)
    local best, clear = math.huge, fogline.array("bool", count)
    for _ = 1, 2000 do
        local start = os.clock()
        job(clear)
        best = math.min(best, (os.clock() - start) * 1e9 / count)
    end
    local clear_count = 0
    for i = 1, count do
        clear_count = clear_count + (clear[i] and 1 or 0)
    end
    assert(clear_count == tonumber(arg[3]), "the answers are not those of C")
    print(("%s: %.0f ns a line, C %.0f, cost %.2f"):format(name, best, in_c, best / in_c))
end

measure("bulk", tonumber(arg[1]), function(clear)
    world:sight_clear_many(starts, ends, nil, clear)
end)
local from, to = starts:table(), ends:table()
measure("single", tonumber(arg[2]), function(clear)
    for i = 1, count do
        clear[i] = world:sight_clear(from[i], to[i])
    end
end)
