-- Runs modules: the globals that they get, and the count of their instructions.
--
-- This file alone has `ask_python`, `debug` and Lua's own globals. Each #invoke gets new globals and a new copy of each
-- library that it uses, so nothing that a module changes outlasts it.

local ask_python = ...
local error, pcall, select, setfenv, setmetatable, type = error, pcall, select, setfenv, setmetatable, type
local concat, sethook, sub, time = table.concat, debug.sethook, string.sub, os.time

local HOOK_INTERVAL, BYTES_PER_INSTRUCTION = 1000, 32
local instructions = 0 -- that the running #invoke has left
local deadline = 0 -- by the wall clock, which has whole seconds; it only says when to ask for the processor's time
local stopped -- the limit that was passed, until the outermost #invoke ends

-- What the library's files share. No module sees it.
local core = { NO_DATE = "needs the revision's date" }

function core.stop(reason)
  stopped = stopped or reason
  error(stopped, 0)
end

local function answers(succeeded, ...)
  if succeeded then return ... end
  if succeeded == nil then core.stop("interrupted") end
  error((...), 0)
end

function core.ask(...)
  return answers(ask_python(...))
end

local ask = core.ask

-- Pays for work that is done in C, where the hook does not fire.
function core.spend(count)
  instructions = instructions - count
  if instructions < 0 then core.stop("instruction limit") end
end

function core.check_time()
  if time() >= deadline then deadline = time() + ask("check_time") - 1 end
end

local function hook()
  instructions = instructions - HOOK_INTERVAL
  if instructions < 0 then core.stop("instruction limit") end
  if time() >= deadline then core.check_time() end
  sethook(hook, "", HOOK_INTERVAL) -- counts afresh, so that a look at the clock changes no count
end

-- Joining two long strings is one instruction. So each round of the collector pays for the memory that was filled.
local function watch_collector()
  local witness = newproxy(true) -- held until it has its finalizer
  getmetatable(witness).__gc = function()
    instructions = instructions - collectgarbage("count") * 1024 / BYTES_PER_INSTRUCTION
    watch_collector()
  end
end
watch_collector()

local chunks = {}

-- Runs a file of the library.
function core.run(name, ...)
  if not chunks[name] then
    local chunk, problem = loadstring((ask("library", name)))
    chunks[name] = chunk or error(problem, 0)
  end
  return chunks[name](core, ...)
end

-- For the files that hold nothing a module can reach, and so can serve the whole page.
local shared = setmetatable({}, { __index = function(loaded, name)
  loaded[name] = core.run(name)
  return loaded[name]
end })
core.shared = shared

-- The limit that an error stands for, if any. On a full stack the hook itself fails, so that must not be caught either.
local function limit_of(problem)
  if stopped or type(problem) == "userdata" then return stopped or "interrupted" end
  if problem == "not enough memory" then return "memory limit" end
  if type(problem) ~= "string" then return nil end
  return (sub(problem, -14) == "stack overflow" or problem == "error in error handling") and "depth limit" or nil
end

local function unless_stopped(succeeded, ...)
  local limit = not succeeded and limit_of((...))
  if limit then core.stop(limit) end
  return succeeded, ...
end

function core.pcall(...)
  return unless_stopped(pcall(...))
end

-- The handler runs after the stack has unwound. Lua's own xpcall would run it inside the hook, with no limit.
local function handled(handler, succeeded, ...)
  if succeeded then return true, ... end
  return false, (select(2, core.pcall(handler, (...))))
end

local function xpcall(action, handler)
  return handled(handler, core.pcall(action))
end

local basics = core.run("basics")
local new_string = core.run("string")
getmetatable("").__index = new_string()

local modules = {} -- by the name that was asked for: the title and the chunk

local function find_module(name)
  if not modules[name] then
    local title, bytecode = ask("module", name)
    if not title then return nil end
    if not bytecode then error(title .. " does not compile", 0) end
    local chunk, problem = loadstring(bytecode)
    modules[name] = { title = title, chunk = setfenv(chunk or error(problem, 0), {}) }
  end
  return modules[name]
end

-- Only the chunk's functions keep its globals, and they are made anew each time it runs.
local function run_module(module, globals, ...)
  local chunk = module.chunk
  local outer = getfenv(chunk)
  local succeeded, value = core.pcall(setfenv(chunk, globals), ...)
  setfenv(chunk, outer)
  if not succeeded then error(value, 0) end
  return value
end

local BUNDLED = { bit32 = "bit32", libraryUtil = "library_util", strict = "strict", ustring = "ustring" }

local function new_package(call)
  local package = { preload = {} }
  local loading = {}

  local function find(name)
    if package.preload[name] then return package.preload[name] end
    if BUNDLED[name] then return function() return core.run(BUNDLED[name], call) end end
    if sub(name, 1, 3) == "mw." and call.mw[sub(name, 4)] then
      return function() return call.mw[sub(name, 4)] end
    end
    local module = find_module(name)
    return module and function(...) return run_module(module, call.globals, ...) end
  end

  local function require(name)
    basics.check("require", 1, name, "string")
    if package.loaded[name] ~= nil then return package.loaded[name] end
    if loading[name] then error("loop or previous error loading module '" .. name .. "'", 2) end
    local loader = find(name) or error("module '" .. name .. "' not found", 2)
    loading[name] = true
    local value = loader(name)
    loading[name] = nil
    if value == nil then value = package.loaded[name] or true end
    package.loaded[name] = value
    return value
  end

  package.loaders = { function(name) return package.preload[name] end, find }
  function package.seeall(module) setmetatable(module, { __index = call.globals }) end
  return package, require
end

local new_mw

-- The state of one #invoke.
local function new_call(frame_number)
  local call = { frame_number = frame_number }
  local globals = basics.new_globals()
  call.globals = globals
  globals._G, globals.pcall, globals.xpcall, globals.string = globals, core.pcall, xpcall, new_string()
  globals.package, globals.require = new_package(call)
  call.mw = new_mw(call)
  globals.mw = call.mw
  globals.package.loaded = {
    _G = globals, debug = globals.debug, math = globals.math, mw = call.mw, os = globals.os, package = globals.package,
    string = globals.string, table = globals.table,
  }
  return call
end

-- Runs a module with globals of its own and no arguments, for mw.loadData.
function core.run_apart(name, frame_number)
  local module = find_module(name) or error("module '" .. name .. "' not found", 0)
  return run_module(module, new_call(ask("child", frame_number, nil)).globals, name)
end

core.check, core.tostring, core.pairs, core.ipairs = basics.check, basics.tostring, basics.pairs, basics.ipairs
core.next = basics.next
new_mw = core.run("mw")

local function joined(...)
  local texts = {}
  for index, value in ipairs({ ... }) do texts[index] = basics.tostring(value) end
  return concat(texts)
end

local function run_function(name, function_name, frame_number)
  local module = find_module(name)
  if not module then return nil end
  local call = new_call(frame_number)
  local exports = run_module(module, call.globals)
  if type(exports) ~= "table" then error("the module did not return a table", 0) end
  return joined(exports[function_name](call.current_frame()))
end

-- Returns the text, the reason for a gap or "", and the instructions left. A nested #invoke is given no allowance.
return function(name, function_name, frame_number, allowance, seconds)
  if allowance then
    instructions, deadline, stopped = allowance, time() + seconds - 1, nil
    sethook(hook, "", HOOK_INTERVAL)
  end
  local succeeded, text = pcall(run_function, name, function_name, frame_number)
  if allowance then sethook() end
  if not succeeded then stopped = limit_of(text) end
  if stopped then return "", stopped, instructions end
  if succeeded then return text or "", text and "" or "missing module", instructions end
  return "", text == core.NO_DATE and text or "module error", instructions
end
