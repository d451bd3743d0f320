-- What the generated module stands on: loading, lifetimes, arrays, and the checks of arguments.
local ffi = require("ffi")
local bit = require("bit")

-- The generated module fills these, by the names of C's types without "fogline_".
local rt = {types = {}, array_types = {}, readers = {}, writers = {}}
local read, write = rt.readers, rt.writers
local THIS_FILE = debug.getinfo(1, "S").source

---Looks beside this file, then beside a packed LÖVE game, and then wherever the system does.
local function load_library()
    local file = ({Windows = "fogline.dll", OSX = "libfogline.dylib"})[ffi.os] or "libfogline.so"
    local beside = (THIS_FILE:match("^@(.*[/\\])") or "./") .. file
    local paths = {beside, file}
    local files = rawget(_G, "love") and rawget(_G, "love").filesystem
    if files then
        paths = {files.getSource() .. "/" .. beside, files.getSourceBaseDirectory() .. "/" .. file,
                 file}
    end
    local causes = {}
    for i, path in ipairs(paths) do
        local is_loaded, library = pcall(ffi.load, path)
        if is_loaded then
            -- Finalizers call it, so it must outlive even this module.
            debug.getregistry()[library] = true
            return library
        end
        causes[i] = library
    end
    error("fogline: cannot load its library:\n" .. table.concat(causes, "\n"), 0)
end

rt.library = load_library()

function rt.declare(struct)
    rt.types[struct] = ffi.typeof("fogline_" .. struct) --[[@as any]]
end

---- Errors and plain values

---The error names the line of the game that called the module.
---@return any
function rt.fail(message)
    local level, frame = 2, debug.getinfo(2, "S")
    while frame and (frame.source == THIS_FILE or frame.source == rt.module_file) do
        level = level + 1
        frame = debug.getinfo(level, "S")
    end
    error("fogline: " .. message, level)
end

---Whatever follows `call` has been kept from the collector until now.
function rt.check(status, call, ...) -- luacheck: no unused args
    if status ~= 0 then
        rt.fail(("%s: %s"):format(call, read.char(rt.library.fogline_status_name(status))))
    end
end

function rt.check_keys(options, known, label)
    if type(options) ~= "table" then
        rt.fail(("%s needs a table, not %s"):format(label, type(options)))
    end
    for key in pairs(options) do
        if not known[key] then
            rt.fail(("%s has no field '%s'"):format(label, key))
        end
    end
end

---Negative numbers pass, because the bit library gives masks as those.
function rt.whole(value, label)
    if type(value) ~= "number" or value % 1 ~= 0 or value < -2 ^ 31 or value >= 2 ^ 32 then
        rt.fail(("%s needs a whole number of 32 bits, not %s"):format(label, value))
    end
    return value
end

function rt.number(value, label)
    return type(value) == "number" and value
        or rt.fail(("%s needs a number, not %s"):format(label, type(value)))
end

function rt.boolean(value, label)
    if type(value) ~= "boolean" then
        rt.fail(("%s needs true or false, not %s"):format(label, type(value)))
    end
    return value
end

local function byte(value, label)
    local is_byte = type(value) == "number" and value % 1 == 0 and value >= 0 and value <= 255
    if not (is_byte or type(value) == "boolean") then
        rt.fail(("%s needs one flat list of numbers from 0 to 255, not %s"):format(label, value))
    end
    return value
end

---A misspelt name must not pass for nil, which means the default.
function rt.constants(values, label)
    return setmetatable(values, {__index = function(_, name)
        rt.fail(("%s has no '%s'"):format(label, name))
    end})
end

function rt.new_enum(values)
    local names = {}
    for name, value in pairs(values) do
        names[value] = name
    end
    return {values = values, names = names}
end

function rt.enum(enum, value, label)
    return enum.values[value] or enum.names[value] and value
        or rt.fail(("%s cannot be '%s'"):format(label, value))
end

function rt.bytes(value, label)
    if type(value) ~= "string" then
        rt.fail(("%s needs a string, not %s"):format(label, type(value)))
    end
    return value, #value
end

function rt.text(value, label)
    return rt.bytes(value, label):find("%z") and rt.fail(label .. " holds a zero character") or value
end

function rt.hex(value)
    return bit.tohex(value, 16)
end

---Lua writes a number with 14 digits, which would make one text of many ids. So the top two of an
---id's 53 bits, which tell its kind, go to the bottom.
function rt.read_id(id)
    local value = tonumber(id.value)
    return value ~= 0 and value % 2 ^ 51 * 4 + math.floor(value / 2 ^ 51) or nil
end

function rt.write_id(id, value, label)
    value = value or 0
    if type(value) ~= "number" or value % 1 ~= 0 or value < 0 or value >= 2 ^ 53 then
        rt.fail(("%s needs an id, not %s"):format(label, value))
    end
    id.value = value % 4 * 2 ^ 51 + math.floor(value / 4)
end

function read.char(text)
    return text ~= nil and ffi.string(text) or nil
end

function read.uint64_t(value)
    return value < 2 ^ 53 and tonumber(value) or value
end

read.size_t = read.uint64_t

---- Objects

---A handle is the C object. Its dependants go before it, in whatever order they are collected.
local function close(handle)
    local pointer = handle.pointer
    if pointer then
        handle.pointer = nil
        while next(handle.dependants) do
            close((next(handle.dependants)))
        end
        handle.destroy(pointer)
    end
    for _, parent in pairs(handle.parents) do
        parent.dependants[handle] = nil
    end
end

---@class fogline.Object
---@field _handle table
---@field _held table
---@field _name string
local Object = {}

---Frees it now, with all that was made for it. Otherwise the collector does.
function Object:close()
    close(self._handle)
end

function Object:is_closed()
    return not self._handle.pointer
end

---@return any
function rt.class(name)
    local class = setmetatable({_name = name}, {__index = Object})
    class.__index = class
    return class
end

---`used` must outlive the new object, and its calls may change those in `changed`.
function rt.own(class, pointer, destroy, used, changed, cells)
    local handle = {pointer = pointer, destroy = destroy, parents = {}, dependants = {}}
    for key, other in pairs(used) do
        handle.parents[key] = other._handle
        other._handle.dependants[handle] = true
    end
    local guard = ffi.gc(ffi.new("char[1]"), function() close(handle) end)
    return setmetatable({_handle = handle, _guard = guard, _held = used, _changed = changed,
                         _changes = 0, _cells = cells}, class)
end

function rt.use(object, class, label)
    if getmetatable(object) ~= class then
        rt.fail(("%s needs a %s"):format(label, class._name))
    end
    return object._handle.pointer or rt.fail(("this %s is closed"):format(class._name))
end

---The same, for a call that could move or free what the object has lent.
function rt.change(object, class, label)
    local pointer = rt.use(object, class, label)
    object._changes = object._changes + 1
    for _, other in pairs(object._changed) do
        other._changes = other._changes + 1
    end
    return pointer
end

function rt.cells_of(layout)
    return layout and read.cell_rect(layout.cells) or {rows = 0, columns = 0}
end

---- Arrays

local SCALAR_CHECKS = {uint8_t = byte, float = rt.number, bool = rt.boolean}

local function get(kind, items, i)
    local reader = read[kind]
    if reader then
        return reader(items[i - 1])
    end
    return items[i - 1]
end

local function set(kind, items, i, value, label)
    if write[kind] then
        write[kind](items[i - 1], value, label)
    elseif SCALAR_CHECKS[kind] then
        items[i - 1] = SCALAR_CHECKS[kind](value, label)
    else
        rt.fail(("only Fogline writes a %s"):format(kind))
    end
end

---A C array that counts from 1 and checks its bounds. It is userdata, because for a table `#` and
---`ipairs` would silently find nothing.
---@class fogline.Array
---@field [integer] any
local Array = {}
local prototype = newproxy(true)
local array_meta = getmetatable(prototype)
local contents_of = setmetatable({}, {__mode = "k"})

---The memory itself, which counts from 0 and is not checked again.
---@return any
function Array:pointer()
    local contents = contents_of[self]
    local owner = contents.owner
    if owner then
        rt.use(owner, getmetatable(owner))
        if owner._changes ~= contents.changes then
            rt.fail(("the %s has changed since it lent this array"):format(owner._name))
        end
    end
    return contents.items
end

---A copy, as a plain list.
function Array:table()
    local list = rt.list(contents_of[self].kind, self:pointer(), #self)
    rt.check(0, "table", self)
    return list
end

local function check_index(array, i)
    if type(i) ~= "number" or i % 1 ~= 0 or i < 1 or i > #array then
        rt.fail(("%s is no index of an array of %d"):format(i, #array))
    end
    return i
end

function array_meta.__len(array)
    return contents_of[array].length
end

function array_meta.__index(array, key)
    return Array[key] or get(contents_of[array].kind, array:pointer(), check_index(array, key))
end

function array_meta.__newindex(array, i, value)
    local contents = contents_of[array]
    if contents.owner then
        rt.fail("a lent array cannot be written")
    end
    set(contents.kind, contents.items, check_index(array, i), value, "the element")
end

---@return any
local function new_array(kind, items, length, owner)
    local array = newproxy(prototype)
    contents_of[array] = {length = length, kind = kind, items = items, owner = owner,
                          changes = owner and owner._changes}
    return array
end

---An array that is valid until its owner next changes.
rt.lent = new_array

---@param kind string # such as "vec3", "actor_id", "float", "uint8_t" or "bool"
---@param contents integer|table # how many zeros, or the elements
---@return fogline.Array
function rt.array(kind, contents)
    if type(contents) == "table" then
        return rt.given(kind, contents, nil, "the element")
    end
    local c_type = rt.array_types[kind]
    if not c_type then
        local kinds = {}
        for each in pairs(rt.array_types) do
            kinds[#kinds + 1] = each
        end
        table.sort(kinds)
        rt.fail(("there is no array of '%s', only of %s"):format(kind, table.concat(kinds, ", ")))
    end
    return new_array(kind, c_type(rt.whole(contents, "the length")), contents)
end

---For a negative one, the call itself gives the error.
local function side(value)
    return math.max(tonumber(value or 1) or 0, 0)
end

function rt.product(first, second, third)
    return side(first) * side(second) * side(third)
end

function rt.list(kind, items, count, first)
    local list = {}
    for i = 1, tonumber(count) do
        list[i + (first or 1) - 1] = get(kind, items, i)
    end
    return list
end

---Ids may be left out at the end, as they may be null. `first` is the first key, if that is not 1.
function rt.fill(kind, items, length, values, label, first)
    first = first or 1
    local last = first + length - 1
    if type(values) ~= "table" or length > 0 and values[last] == nil and not kind:find("_id$") then
        rt.fail(("%s needs a list of %d, from [%d] to [%d]"):format(label, length, first, last))
    end
    for key in pairs(values) do
        if type(key) ~= "number" or key < first or key > last then
            rt.fail(("%s needs a list from [%d], which cannot have [%s]"):format(label, first, key))
        end
    end
    for i = 1, length do
        set(kind, items, i, values[first + i - 1], label)
    end
end

---@return fogline.Array
function rt.given(kind, values, length, label)
    local array = values
    if getmetatable(values) ~= array_meta then
        array = rt.array(kind, type(values) == "table" and #values
                               or rt.fail(("%s needs a list, not %s"):format(label, type(values))))
        rt.fill(kind, array:pointer(), #array, values, label)
    elseif contents_of[values].kind ~= kind then
        rt.fail(("%s needs an array of %s, not of %s"):format(label, kind, contents_of[values].kind))
    end
    if length and #array ~= length then
        rt.fail(("%s needs %d elements, not %d"):format(label, length, #array))
    end
    return array
end

---@return fogline.Array
function rt.room(kind, into, length)
    if into and (getmetatable(into) ~= array_meta or contents_of[into].owner) then
        rt.fail("a result can be written only into an array from fogline.array")
    end
    return into and rt.given(kind, into, length, "the result") or rt.array(kind, length)
end

return rt
