-- mw.ustring: the string functions, for characters in place of bytes.

local core = ...
local find, sub, type, text_of, shared = string.find, string.sub, type, core.text_of, core.shared
local bytes = getmetatable("").__index

local function is_ascii(text)
  if #text > 64 then core.spend(#text / 4) end
  return not find(text, "[\128-\255]")
end

-- On ASCII the two libraries differ only in `%p`: Unicode counts $, + and the like as symbols.
local function matcher(name)
  local for_bytes = bytes[name]
  return function(text, pattern, ...)
    if type(text) ~= "string" or type(pattern) ~= "string" then
      text, pattern = text_of(text, name, 1), text_of(pattern, name, 2)
    end
    if is_ascii(text) and is_ascii(pattern) and not find(pattern, "%%[pP]") then return for_bytes(text, pattern, ...) end
    -- Only `find` gives places. For the others, a pattern of plain characters means the same in bytes.
    if name == "gsub" and pattern ~= "" and not find(pattern, "[%^$()%%.%[%]*+?-]") then
      return for_bytes(text, pattern, ...)
    end
    return shared.unicode.patterns[name](text, pattern, ...)
  end
end

local function converter(question, for_ascii)
  return function(text)
    text = text_of(text, question, 1)
    return is_ascii(text) and for_ascii(text) or core.ask(question, text)
  end
end

local function normalizer(form)
  return function(text)
    text = text_of(text, "to" .. form, 1)
    if is_ascii(text) then return text end
    return shared.unicode.try_decode(text) and core.ask("normalize", form, text)
  end
end

-- Places as string.sub reads them, clipped to the text.
local function span(length, first, last)
  first, last = math.floor(first), math.floor(last)
  if first < 0 then first = length + first + 1 end
  if last < 0 then last = length + last + 1 end
  return math.max(first, 1), math.min(last, length)
end

local ustring = {
  maxPatternLength = 10000, maxStringLength = 2097152,
  byte = bytes.byte, format = bytes.format, rep = bytes.rep,
  find = matcher("find"), match = matcher("match"), gmatch = matcher("gmatch"), gsub = matcher("gsub"),
  lower = converter("lower", bytes.lower), upper = converter("upper", bytes.upper),
  toNFC = normalizer("NFC"), toNFD = normalizer("NFD"), toNFKC = normalizer("NFKC"), toNFKD = normalizer("NFKD"),
}

-- Here a `%` before anything but a digit or another `%` stays in the result.
local replace = ustring.gsub
function ustring.gsub(text, pattern, replacement, most)
  if type(replacement) == "string" and find(replacement, "%", 1, true) then
    replacement = replacement:gsub("%%(.?)", function(sign) return not find(sign, "[%d%%]") and "%%" .. sign end)
  end
  return replace(text, pattern, replacement, most)
end

function ustring.len(text)
  text = text_of(text, "len", 1)
  if is_ascii(text) then return #text end
  local succeeded, codes = core.pcall(shared.unicode.decode, text)
  return succeeded and #codes or nil
end

function ustring.isutf8(text)
  text = text_of(text, "isutf8", 1)
  return is_ascii(text) or shared.unicode.try_decode(text) ~= nil
end

function ustring.sub(text, first, last)
  text = text_of(text, "sub", 1)
  if #text < 256 and is_ascii(text) then return sub(text, first or 1, last or -1) end
  local codes, offsets = shared.unicode.decode(text)
  first, last = span(#codes, first or 1, last or -1)
  return first <= last and sub(text, offsets[first], offsets[last + 1] - 1) or ""
end

function ustring.char(...)
  local characters = {}
  for index, code in ipairs({ ... }) do characters[index] = shared.unicode.encode(code) end
  return table.concat(characters)
end

function ustring.codepoint(text, first, last)
  local codes = shared.unicode.decode(text_of(text, "codepoint", 1))
  first, last = span(#codes, first or 1, last or first or 1)
  if first <= last then return unpack(codes, first, last) end
end

function ustring.gcodepoint(text, first, last)
  local codes = shared.unicode.decode(text_of(text, "gcodepoint", 1))
  first, last = span(#codes, first or 1, last or -1)
  return function()
    first = first + 1
    return first <= last + 1 and codes[first - 1] or nil
  end
end

-- The offset of the `count`th character, where the first is the one that starts at or after byte `start`.
function ustring.byteoffset(text, count, start)
  local codes, offsets = shared.unicode.decode(text_of(text, "byteoffset", 1))
  count, start = count or 1, start or 1
  if start < 0 then start = #text + start + 1 end
  if start < 1 or start > #text then return nil end
  local index = 1
  while offsets[index + 1] <= start do index = index + 1 end
  index = index + count - ((count > 0 and offsets[index] == start) and 1 or 0)
  return codes[index] and offsets[index]
end

return ustring
