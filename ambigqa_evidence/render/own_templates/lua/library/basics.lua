-- Lua's basic, table, math and os functions, in forms that end soon and give the same result on every run.

local core = ...
local error, getmetatable, ipairs, next, rawget, select, tostring, type =
  error, getmetatable, ipairs, next, rawget, select, tostring, type
local concat, insert, remove, sort, floor = table.concat, table.insert, table.remove, table.sort, math.floor
local math, spend, real_metatable = math, core.spend, debug.getmetatable

local basics = {}

function basics.check(name, position, value, expected, may_be_nil)
  if type(value) ~= expected and not (may_be_nil and value == nil) then
    error(string.format("bad argument #%d to '%s' (%s expected, got %s)", position, name, expected, type(value)), 3)
  end
end

local function metamethod(value, name)
  local metatable = real_metatable(value)
  return metatable and rawget(metatable, name)
end

-- Without the address, which differs from run to run.
function basics.tostring(value)
  local kind = type(value)
  if kind == "function" or (kind == "table" and not metamethod(value, "__tostring")) then return kind end
  if value ~= value then return "nan" end -- its sign depends on the processor
  return tostring(value)
end

-- Lua places a key that is a table or a function by its address, which also moves the other keys. A table with such
-- keys is walked in an order made from its content.
local successors = setmetatable({}, { __mode = "k" })
local FIRST = {}

local function order_by_content(container)
  local following, previous = {}, FIRST
  for _, key in ipairs(core.shared.ordering(container)) do
    following[previous], previous = key, key
  end
  return following
end

local function has_object_keys(container)
  for key in next, container do
    local kind = type(key)
    if kind == "table" or kind == "function" then return true end
  end
end

local function step(following, container, key)
  if key == nil then key = FIRST end
  repeat key = following[key] until key == nil or rawget(container, key) ~= nil
  if key == nil then return nil end
  return key, rawget(container, key)
end

local function steady_next(container, key)
  if key == nil then
    basics.check("next", 1, container, "table")
    successors[container] = has_object_keys(container) and order_by_content(container) or nil
  end
  local following = successors[container]
  if following then return step(following, container, key) end
  return next(container, key)
end

basics.next = steady_next

function basics.pairs(container)
  local own = metamethod(container, "__pairs")
  if own then return own(container) end
  basics.check("pairs", 1, container, "table")
  return steady_next, container, nil
end

function basics.ipairs(container)
  local own = metamethod(container, "__ipairs")
  if own then return own(container) end
  return ipairs(container)
end

local function table_metatable(value)
  if type(value) == "table" then return getmetatable(value) end
  return nil
end

local function paid_insert(list, ...)
  if select("#", ...) == 2 and type(list) == "table" then
    local moved = #list - (tonumber((...)) or 0)
    if not (moved < 2 ^ 24 and moved > -2 ^ 30) then error("bad argument #2 to 'insert' (position out of bounds)", 2) end
    if moved > 0 then spend(moved) end
  end
  return insert(list, ...)
end

local function paid_remove(list, position)
  if position == nil then return remove(list) end
  spend(#list)
  return remove(list, position)
end

local function paid_concat(list, ...)
  local text = concat(list, ...)
  spend(#list + #text / 8)
  return text
end

-- Lua counts the results in a C int, whose overflow would crash the process.
local function checked_unpack(list, first, last)
  basics.check("unpack", 1, list, "table")
  first, last = first or 1, last or #list
  if not (math.abs(first) < 2 ^ 30 and math.abs(last) < 2 ^ 30) then
    if first - last > 0 then return end
    error("too many results to unpack", 2)
  end
  return unpack(list, first, last)
end

-- The comparison is always a Lua function, so that its instructions are counted.
local function counted_sort(list, before)
  if before == nil then return sort(list, function(left, right) return left < right end) end
  return sort(list, function(left, right) return (before(left, right)) end)
end

local function maxn(list)
  local largest = 0
  for key in next, list do
    if type(key) == "number" and key > largest then largest = key end
  end
  return largest
end

-- Park and Miller's generator. Each #invoke starts from the same seed.
local function new_random()
  local MODULUS, state = 2147483647, 20200422
  local function random(low, high)
    state = state * 48271 % MODULUS
    if low == nil then return state / MODULUS end
    if high == nil then low, high = 1, low end
    low, high = floor(low), floor(high)
    if low > high then error("bad argument to 'random' (interval is empty)", 2) end
    return low + floor(state / MODULUS * (high - low + 1))
  end
  return random, function(seed) state = (floor(math.abs(seed)) + 20200421) % (MODULUS - 1) + 1 end
end

local function os_time(...) return core.shared.clock.time(...) end
local function os_date(...) return core.shared.clock.date(...) end
local function os_clock() return 0 end
local function difftime(later, earlier) return later - (earlier or 0) end
local function traceback(message) return message or "" end

function basics.new_globals()
  local random, randomseed = new_random()
  return {
    _VERSION = _VERSION, assert = assert, error = error, getmetatable = table_metatable, ipairs = basics.ipairs,
    next = steady_next, pairs = basics.pairs, rawequal = rawequal, rawget = rawget, rawset = rawset, select = select,
    setmetatable = setmetatable, tonumber = tonumber, tostring = basics.tostring, type = type, unpack = checked_unpack,
    debug = { traceback = traceback },
    os = { clock = os_clock, date = os_date, difftime = difftime, time = os_time },
    table = {
      concat = paid_concat, getn = table.getn, insert = paid_insert, maxn = maxn, remove = paid_remove,
      sort = counted_sort,
    },
    math = {
      abs = math.abs, acos = math.acos, asin = math.asin, atan = math.atan, atan2 = math.atan2, ceil = math.ceil,
      cos = math.cos, cosh = math.cosh, deg = math.deg, exp = math.exp, floor = floor, fmod = math.fmod,
      frexp = math.frexp, huge = math.huge, ldexp = math.ldexp, log = math.log, log10 = math.log10, max = math.max,
      min = math.min, mod = math.fmod, modf = math.modf, pi = math.pi, pow = math.pow, rad = math.rad, random = random,
      randomseed = randomseed, sin = math.sin, sinh = math.sinh, sqrt = math.sqrt, tan = math.tan, tanh = math.tanh,
    },
  }
end

return basics
