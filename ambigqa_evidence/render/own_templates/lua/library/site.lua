-- mw.site. A dump holds no statistics and no interwiki table.

local core = ...
local ask = core.ask

local namespaces, subjects, talks = {}, {}, {}
for _, id in ipairs({ ask("namespaces") }) do
  local name, canonical, has_subpages, is_capitalized = ask("namespace", id)
  local is_talk = id > 0 and id % 2 == 1
  namespaces[id] = {
    id = id, name = name, canonicalName = canonical, displayName = id == 0 and "(Main)" or nil, aliases = {},
    hasGenderDistinction = id == 2 or id == 3, hasSubpages = has_subpages, isCapitalized = is_capitalized,
    isContent = id == 0, isIncludable = true, isMovable = id >= 0, isSubject = not is_talk, isTalk = is_talk,
  }
  local group = is_talk and talks or subjects
  group[id] = namespaces[id]
end
for id, namespace in pairs(namespaces) do
  namespace.subject = namespace.isTalk and namespaces[id - 1] or namespace
  if id >= 0 then
    namespace.talk = namespace.isTalk and namespace or namespaces[id + 1]
    namespace.associated = namespace.isTalk and namespace.subject or namespace.talk
  end
end
setmetatable(namespaces, { __index = function(_, name)
  if type(name) ~= "string" then return nil end
  local id = ask("namespace_number", name)
  return (id ~= 0 or name == "") and rawget(namespaces, id) or nil
end })

local FIGURES = { pages = 1, articles = 1, files = 1, edits = 1, users = 1, activeUsers = 1, admins = 1 }

local function nothing_counted(_, kind)
  ask("count_gap", "page")
  return kind == "*" and { all = 0, subcats = 0, files = 0, pages = 0 } or 0
end

return {
  currentVersion = "1.39.0", scriptPath = "/w", server = ask("variable", "SERVER"), siteName = ask("variable", "SITENAME"),
  stylePath = "/w/skins", namespaces = namespaces, contentNamespaces = { [0] = namespaces[0] },
  subjectNamespaces = subjects, talkNamespaces = talks, interwikiMap = function() return {} end,
  wikiId = ask("variable", "CONTENTLANGUAGE"):gsub("-", "_") .. "wiki",
  stats = setmetatable({
    pagesInCategory = nothing_counted, pagesInNamespace = nothing_counted, usersInGroup = nothing_counted,
  }, { __index = function(_, name) return FIGURES[name] and nothing_counted() end }),
}
