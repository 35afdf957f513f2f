-- mw.language.

local core, call = ...
local ask, text_of, ustring = core.ask, core.text_of, core.shared.ustring
local library, language = {}, {}

local RIGHT_TO_LEFT = " ar arc ary arz azb ckb dv fa glk he ks lrc mzn nqo pnb ps sd ug ur yi "
local UNITS = {
  { "millennia", 31556952000 }, { "centuries", 3155695200 }, { "decades", 315569520 }, { "years", 31556952 },
  { "weeks", 604800 }, { "days", 86400 }, { "hours", 3600 }, { "minutes", 60 }, { "seconds", 1 },
}

local function parser_function(name, ...)
  return call.current_frame():callParserFunction(name, ...)
end

function language:getCode() return self.code end
function language:toBcp47Code() return self.code end
function language:getFallbackLanguages() return library.getFallbacksFor(self.code) end
function language:isRTL() return RIGHT_TO_LEFT:find(" " .. self.code .. " ", 1, true) ~= nil end
function language:getDir() return self:isRTL() and "rtl" or "ltr" end
function language:getDirMark(opposite) return self:isRTL() ~= (opposite or false) and "\226\128\143" or "\226\128\142" end
function language:getDirMarkEntity(opposite) return self:isRTL() ~= (opposite or false) and "&rlm;" or "&lrm;" end
function language:lc(text) return ustring.lower(text) end
function language:uc(text) return ustring.upper(text) end
function language:lcfirst(text) return ustring.lower(ustring.sub(text, 1, 1)) .. ustring.sub(text, 2) end
function language:caseFold(text) return ustring.upper(text) end
function language:convertGrammar(word, case) return parser_function("grammar", case, word) end
function language:grammar(case, word) return self:convertGrammar(word, case) end

function language:ucfirst(text)
  local first = ustring.sub(text, 1, 1)
  local keeps_dot = first == "i" and (self.code == "tr" or self.code == "az")
  return (keeps_dot and "İ" or ustring.upper(first)) .. ustring.sub(text, 2)
end

function language:getArrow(direction)
  if direction == "forwards" or direction == "backwards" then
    direction = (direction == "forwards") == self:isRTL() and "left" or "right"
  end
  return ({ left = "←", right = "→", up = "↑", down = "↓" })[direction]
end

function language:formatNum(number, options)
  core.check("formatNum", 1, number, "number")
  local size = math.abs(number)
  local digits = size == math.floor(size) and size < math.huge and string.format("%.0f", size) or core.tostring(size)
  return (number < 0 and "−" or "") .. ask("format_number", self.code, digits, not (options and options.noCommafy))
end

function language:parseFormattedNumber(text)
  if type(text) ~= "string" then return type(text) == "number" and text or nil end
  return tonumber((ask("parse_number", self.code, text)))
end

function language:formatDate(format, moment)
  return (ask("format_date", self.code, text_of(format, "formatDate", 1), text_of(moment or "", "formatDate", 2)))
end

local function forms_of(...)
  local forms = {}
  for index, form in core.ipairs(type((...)) == "table" and (...) or { ... }) do forms[index] = text_of(form, "plural", 2) end
  return forms
end

function language:plural(count, ...)
  core.check("plural", 1, count, "number")
  return (ask("plural", self.code, count, unpack(forms_of(...))))
end
language.convertPlural = language.plural

function language:gender(who, ...)
  local forms = forms_of(...)
  return forms[who == "male" and 1 or who == "female" and 2 or 3] or forms[1] or ""
end

function language:getDurationIntervals(seconds, names)
  local allowed, intervals, smallest = {}, {}, "seconds"
  for _, name in ipairs(names or {}) do allowed[name] = true end
  for _, unit in ipairs(UNITS) do
    local name, length = unit[1], unit[2]
    if allowed[name] or (next(allowed) == nil and name ~= "weeks") then
      smallest = name
      if seconds >= length then intervals[name], seconds = math.floor(seconds / length), seconds % length end
    end
  end
  if next(intervals) == nil then intervals[smallest] = 0 end
  return intervals
end

-- The units' names are interface messages, which are known only in English.
function language:formatDuration(seconds, names)
  if self.code ~= "en" then error("formatDuration: the names of the units are not known", 2) end
  local intervals, parts = self:getDurationIntervals(seconds, names), {}
  local singulars = { millennia = "millennium", centuries = "century" }
  for _, unit in ipairs(UNITS) do
    local name, count = unit[1], intervals[unit[1]]
    parts[#parts + 1] = count and count .. " " .. (count ~= 1 and name or singulars[name] or name:sub(1, -2))
  end
  return call.mw.text.listToText(parts)
end

function library.new(code)
  core.check("new", 1, code, "string")
  local object = { code = code }
  for name, method in pairs(language) do object[name] = method end
  return object
end

function library.getContentLanguage() return library.new((ask("variable", "CONTENTLANGUAGE"))) end
function library.getFallbacksFor(code) return code == "en" and {} or { "en" } end
function library.isValidCode(code) return code ~= "" and not code:find("[:/\\%z<>&'\"]") end
function library.isValidBuiltInCode(code) return code:find("^[a-z0-9-][a-z0-9-]+$") ~= nil end
function library.isKnownLanguageTag(code) return library.isValidBuiltInCode(code) and ask("language_name", code) ~= "" end
library.isSupportedLanguage = library.isKnownLanguageTag

function library.fetchLanguageName(code, in_language)
  return (ask("language_name", text_of(code, "fetchLanguageName", 1), in_language and text_of(in_language, "", 2)))
end

function library.fetchLanguageNames(in_language)
  local function name_of(_, code)
    local name = type(code) == "string" and library.fetchLanguageName(code, in_language)
    return name ~= "" and name or nil
  end
  -- Most modules look up a few codes, so the table is filled only for a walk.
  return setmetatable({}, { __index = name_of, __pairs = function(names)
    for _, code in ipairs({ ask("language_codes") }) do names[code] = names[code] end
    return core.next, names, nil
  end })
end

return library
