-- mw.title. The pages in sight are the article itself, the templates and the modules; no other exists.

local core, call = ...
local ask = core.ask
local library = {}

local function namespace_number(namespace)
  local found = call.mw.site.namespaces[tonumber(namespace or 0) or namespace]
  return found and found.id or error("unrecognized namespace '" .. core.tostring(namespace) .. "'", 3)
end

function library.compare(left, right)
  for _, key in ipairs({ "interwiki", "namespace", "text" }) do
    if left[key] ~= right[key] then return left[key] < right[key] and -1 or 1 end
  end
  return 0
end

function library.equals(left, right)
  return library.compare(left, right) == 0
end

local new_title

local function address(kind)
  return function(title, query)
    if type(query) == "table" then query = call.mw.uri.buildQueryString(query) end
    local url = ask("function", call.frame_number, kind .. ":" .. title.prefixedText, 1, core.tostring(query or ""))
    return title.fragment == "" and url or url .. "#" .. call.mw.uri.anchorEncode(title.fragment)
  end
end

local METHODS = {
  canonicalUrl = address("canonicalurl"), fullUrl = address("fullurl"), localUrl = address("localurl"),
  getContent = function(title) return (ask("content", title.namespace, title.text)) end,
  hasSubjectNamespace = function(title, namespace) return title.subjectPageTitle:inNamespace(namespace) end,
  inNamespace = function(title, namespace) return title.namespace == namespace_number(namespace) end,
  inNamespaces = function(title, ...)
    for _, namespace in ipairs({ ... }) do
      if title:inNamespace(namespace) then return true end
    end
    return false
  end,
  isSubpageOf = function(title, other)
    return title.namespace == other.namespace and title.text:sub(1, #other.text + 1) == other.text .. "/"
  end,
  partialUrl = function(title) return call.mw.uri.encode(title.text, "WIKI") end,
  subPageTitle = function(title, name) return library.makeTitle(title.namespace, title.text .. "/" .. name) end,
}

local function level(pattern)
  return function(title) return title.isSubpage and title.text:match(pattern) or title.text end
end

local FIELDS = {
  baseText = level("^(.*)/"), rootText = level("^[^/]*"), subpageText = level("^.*/(.*)"),
  basePageTitle = function(title) return new_title(title.namespace, title.baseText) end,
  rootPageTitle = function(title) return new_title(title.namespace, title.rootText) end,
  subjectPageTitle = function(title) return new_title(title.namespace - (title.isTalkPage and 1 or 0), title.text) end,
  talkPageTitle = function(title) return title.canTalk and new_title(title.subjectPageTitle.namespace + 1, title.text) or nil end,
  subjectNsText = function(title) return title.subjectPageTitle.nsText end,
  talkNsText = function(title) return title.canTalk and title.talkPageTitle.nsText or nil end,
  fullText = function(title) return title.prefixedText .. (title.fragment == "" and "" or "#" .. title.fragment) end,
  id = function(title) return ask("page", title.namespace, title.text) or 0 end,
  exists = function(title) return ask("page", title.namespace, title.text) ~= nil end,
  isRedirect = function(title) return title.redirectTarget ~= false end,
  redirectTarget = function(title)
    local _, target = ask("page", title.namespace, title.text)
    return target and library.new(target) or false
  end,
  contentModel = function(title) return title.namespace == 828 and "Scribunto" or "wikitext" end,
  file = function(title) return (title.namespace == 6 or title.namespace == -2) and { exists = false } or nil end,
  fileExists = function() return false end,
  protectionLevels = function() return {} end,
  cascadingProtection = function() return { restrictions = {}, sources = {} } end,
  categories = function() return {} end,
  pageLang = function() return call.mw.language.getContentLanguage() end,
}

local metatable = {
  __index = function(title, key)
    if FIELDS[key] then return FIELDS[key](title) end
    return METHODS[key]
  end,
  __eq = library.equals,
  __lt = function(left, right) return library.compare(left, right) < 0 end,
  __tostring = function(title) return title.prefixedText end,
}

function new_title(namespace, name, fragment)
  local prefix, _, has_subpages = ask("namespace", namespace)
  return setmetatable({
    namespace = namespace, text = name, fragment = fragment or "", interwiki = "", nsText = prefix:gsub(" ", "_"),
    prefixedText = namespace == 0 and name or prefix .. ":" .. name,
    canTalk = namespace >= 0, isContentPage = namespace == 0, isExternal = false, isLocal = true,
    isSpecialPage = namespace == -1, isTalkPage = namespace > 0 and namespace % 2 == 1,
    isSubpage = has_subpages and name:find("/", 1, true) ~= nil,
  }, metatable)
end

function library.getCurrentTitle()
  return new_title(0, (ask("current_page")))
end

function library.new(text, namespace)
  if type(text) == "number" then return text == select(2, ask("current_page")) and library.getCurrentTitle() or nil end
  core.check("title.new", 1, text, "string")
  local number, name = ask("title", text, namespace and namespace_number(namespace) or 0)
  return name and new_title(number, name, text:match("#(.*)"))
end

function library.makeTitle(namespace, text, fragment)
  local prefix = ask("namespace", namespace_number(namespace))
  return library.new(prefix .. ":" .. text .. (fragment and "#" .. fragment or ""))
end

-- Existence costs nothing to look up here, so a batch only makes its titles.
function library.newBatch(texts, namespace)
  core.check("title.newBatch", 1, texts, "table")
  local batch = {}
  function batch:lookupExistence() return self end
  function batch:getTitles()
    local titles = {}
    for index, text in core.ipairs(texts) do titles[index] = library.new(text, namespace) end
    return titles
  end
  return batch
end

return library
