-- The string library. The hook does not fire inside Lua's own pattern matching, which can take years. So that is used
-- only where the worst case is small, and patterns.lua, whose instructions are counted, does the rest.

local core = ...
local type, tonumber, spend = type, tonumber, core.spend
local byte, find, gmatch, gsub, match, rep, sub =
  string.byte, string.find, string.gmatch, string.gsub, string.match, string.rep, string.sub

local MOST_NATIVE_STEPS = 2e7
local LONGEST_PATTERN = 10000

-- How many items of a pattern repeat (`*`, `+`, `-`, `%b` and `%1`), and how many are optional.
local function count_choices(pattern)
  local repeated, optional, position = 0, 0, 1
  while position <= #pattern do
    local sign = sub(pattern, position, position)
    local rest = position + 1
    if sign == "%" then
      sign = sub(pattern, rest, rest)
      rest = rest + (sign == "b" and 3 or 1)
      if find(sign, "[b1-9]") then repeated = repeated + 1 end
    elseif sign == "[" then
      if byte(pattern, rest) == 94 then rest = rest + 1 end
      repeat rest = rest + (byte(pattern, rest) == 37 and 2 or 1) until (byte(pattern, rest) or 93) == 93
      rest = rest + 1
    elseif sign == "*" or sign == "+" or sign == "-" then
      repeated = repeated + 1
    elseif sign == "?" then
      optional = optional + 1
    end
    position = rest
  end
  return repeated, optional
end

-- A text can be shared out among n repetitions in at most (length + n) ^ n / n! ways. Trying each start is one more.
local function longest_safe_text(pattern)
  if #pattern > LONGEST_PATTERN then error("pattern is too long", 0) end
  local repeated, optional = count_choices(pattern)
  if byte(pattern) ~= 94 then repeated = repeated + 1 end
  local steps = MOST_NATIVE_STEPS / (#pattern + 1) / 2 ^ optional
  if steps < 1 or repeated > 100 then return -1 end
  if repeated == 0 then return math.huge end
  for factor = 2, repeated do steps = steps * factor end
  return steps ^ (1 / repeated) - repeated
end

local limits = setmetatable({}, { __index = function(known, pattern)
  known[pattern] = longest_safe_text(pattern)
  return known[pattern]
end })

local function text_of(value, name, position)
  if type(value) == "number" then return value .. "" end
  core.check(name, position, value, "string")
  return value
end

-- Whether Lua's own function may run. The caller passes strings.
local function is_cheap(text, pattern)
  local length, limit = #text, limits[pattern]
  if length > 64 then spend(length / 4) end
  if length > limit / 4 then core.check_time() end -- the hook is hundreds of such searches away
  return length <= limit
end

local function guarded_find(text, pattern, start, plain)
  if type(text) ~= "string" or type(pattern) ~= "string" then
    text, pattern = text_of(text, "find", 1), text_of(pattern, "find", 2)
  end
  if plain then
    if #text * #pattern > 10 * MOST_NATIVE_STEPS then
      return core.shared.patterns.bytes.find(text, pattern, start, true)
    end
    local found, last = find(text, pattern, start, true)
    if #text > 256 then spend(#pattern + (found and 0 or #text / 32)) end
    if found then return found, last end
    return nil
  end
  if is_cheap(text, pattern) then return find(text, pattern, start) end
  return core.shared.patterns.bytes.find(text, pattern, start)
end

local function guarded_match(text, pattern, start)
  if type(text) ~= "string" or type(pattern) ~= "string" then
    text, pattern = text_of(text, "match", 1), text_of(pattern, "match", 2)
  end
  if is_cheap(text, pattern) then return match(text, pattern, start) end
  return core.shared.patterns.bytes.match(text, pattern, start)
end

local function guarded_gmatch(text, pattern)
  text, pattern = text_of(text, "gmatch", 1), text_of(pattern, "gmatch", 2)
  -- Here `^` is an ordinary character, and anchors nothing.
  if is_cheap(text, byte(pattern) == 94 and "%" .. pattern or pattern) then return gmatch(text, pattern) end
  return core.shared.patterns.bytes.gmatch(text, pattern)
end

local function guarded_gsub(text, pattern, replacement, most)
  if type(text) ~= "string" or type(pattern) ~= "string" then
    text, pattern = text_of(text, "gsub", 1), text_of(pattern, "gsub", 2)
  end
  local kind = type(replacement)
  if is_cheap(text, pattern) and (kind ~= "string" or #replacement * #text < MOST_NATIVE_STEPS) then
    if kind ~= "function" then return gsub(text, pattern, replacement, most) end
    -- The replacement may be a function in C, such as gmatch's, which no hook would count.
    return gsub(text, pattern, function(...) return (replacement(...)) end, most)
  end
  return core.shared.patterns.bytes.gsub(text, pattern, replacement, most)
end

local function guarded_rep(text, count)
  text = text_of(text, "rep", 1)
  local length = #text * (tonumber(count) or 0)
  if #text == 0 then return "" end
  if length > 2 ^ 27 then core.stop("memory limit") end
  if length > 0 then spend(length / 4) end
  return rep(text, count)
end

local function paid(action)
  return function(text, ...)
    local result = action(text, ...)
    if #result > 64 then spend(#result / 8) end
    return result
  end
end

local char, format, len = string.char, paid(string.format), string.len
local lower, reverse, upper = paid(string.lower), paid(string.reverse), paid(string.upper)

local function ulower(text) return (core.ask("lower", text_of(text, "ulower", 1))) end
local function uupper(text) return (core.ask("upper", text_of(text, "uupper", 1))) end

core.text_of = text_of

return function()
  return {
    byte = byte, char = char, find = guarded_find, format = format, gfind = guarded_gmatch, gmatch = guarded_gmatch,
    gsub = guarded_gsub, len = len, lower = lower, match = guarded_match, rep = guarded_rep, reverse = reverse,
    sub = sub, ulower = ulower, upper = upper, uupper = uupper,
  }
end
