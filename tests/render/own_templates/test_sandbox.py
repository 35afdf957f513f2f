"""A module is a stranger's code. Each guard is tried with a small module that would pass it."""

import os
import subprocess
import sys
import warnings
from unittest import mock

import pytest
from lupa import lua51

from ambigqa_evidence.errors import RunError
from ambigqa_evidence.model import Page
from ambigqa_evidence.render import TIME_LIMIT
from ambigqa_evidence.render.own_templates import limits
from ambigqa_evidence.render.own_templates.lua import Modules
from tests.own_wiki import module, render, renderer
from tests.render.own_templates.extremes import faults_of, reachable_functions

FINE = {"Module:Fine": module("return 'fine'")}
SENTENCE = "Before {{#invoke:Trial|main}} after {{#invoke:Fine|main}}."


@pytest.fixture(autouse=True)
def _fewer_instructions(monkeypatch):
    monkeypatch.setattr(limits, "MAX_INSTRUCTIONS", 1_000_000)


def returned(body, **pages):
    text, gaps = render("{{#invoke:Trial|main}}", {"Module:Trial": module(body), **pages})
    assert not gaps
    return text


def gaps_of(body, pages=None):
    """The article must go on, with its next module."""
    text, gaps = render(SENTENCE, {"Module:Trial": module(body), **FINE, **(pages or {})})
    assert text == "Before after fine."
    return gaps


def test_the_globals_are_these_alone():
    names = returned("local t = {} for k in pairs(_G) do t[#t + 1] = k end table.sort(t) return table.concat(t, ' ')")
    assert names == (
        "_G _VERSION assert debug error getmetatable ipairs math mw next os package pairs pcall rawequal rawget rawset "
        "require select setmetatable string table tonumber tostring type unpack xpcall"
    )


@pytest.mark.parametrize(
    "name",
    ["os.execute", "os.getenv", "os.remove", "os.exit", "os.setlocale", "debug.sethook", "debug.getregistry",
     "string.dump", "('').dump", "package.loadlib", "package.path", "package.loaded.io", "getmetatable('')",
     "require('os').getenv", "require('_G').python", "require('debug').getinfo"],
)  # fmt: skip
def test_no_way_out(name):
    assert returned(f"return type({name})") == "nil"


@pytest.mark.parametrize("name", ["io", "python", "sandbox", "../sandbox", "mw.sandbox", "Template:Lua"])
def test_require_finds_only_modules(name):
    assert gaps_of(f"return require('{name}')", {"Template:Lua": "return 'run'"}) == {"module error": 1}


def test_require_reads_no_file(tmp_path):
    (tmp_path / "near.lua").write_text("return 'read'")
    assert gaps_of(f"return require([[{tmp_path / 'near'}]])") == {"module error": 1}


def test_bytecode_is_refused():
    bytecode = lua51.LuaRuntime(encoding=None).eval("string.dump(function() return 1 end)")
    assert gaps_of("return require('Module:Code')", {"Module:Code": bytecode.decode("latin-1")}) == {"module error": 1}


def test_nothing_in_reach_is_a_python_object():
    body = """
        local seen, kinds = {}, {}
        local function visit(value)
          kinds[type(value)] = true
          if type(value) ~= 'table' or seen[value] then return end
          seen[value] = true
          visit(getmetatable(value))
          for key, field in pairs(value) do visit(key) visit(field) end
        end
        visit({_G, frame, frame:getParent(), mw.title.new('A'), mw.getContentLanguage(), mw.html.create('b')})
        for _, fails in ipairs({mw.ustring.char, mw.hash.hashValue, mw.title.new, frame.newChild, mw.loadData}) do
          visit({pcall(fails, 'a', 'b')}) visit({pcall(fails, {}, {title = '['})}) visit({pcall(fails, -1)})
        end
        visit({pcall(mw.language.new('en').plural, {code = {}}, 0/0)})
        return tostring(kinds.userdata or kinds.thread)
    """
    assert returned(body) == "nil"


LOOP = "function() while true do end end"


@pytest.mark.parametrize(
    "body",
    [
        "while true do end",
        f"while true do pcall({LOOP}) end",
        f"pcall({LOOP}) return 'swallowed'",
        f"xpcall({LOOP}, {LOOP}) return 'swallowed'",
        f"xpcall(error, {LOOP}) return 'swallowed'",
        f"return setmetatable({{}}, {{__tostring = {LOOP}}})",
        f"table.sort({{1, 2, 3}}, {LOOP})",
        f"string.gsub('a', 'a', {LOOP})",
        "local function again() return again() end again()",
        "while true do pcall(frame.preprocess, frame, '{{#invoke:Fine|main}}') end",
        "pcall(frame.preprocess, frame, '{{#iferror:{{#invoke:Endless|main}}|caught}}') return 'swallowed'",
        "pcall(mw.loadData, 'Module:Endless data') return 'swallowed'",
        "return string.find(('a'):rep(60), ('a*'):rep(30) .. 'b')",
        "return (('a'):rep(40)):match(('a?'):rep(40) .. ('a'):rep(40) .. 'b')",
        "return mw.ustring.gsub(('é'):rep(200), ('.-'):rep(9) .. 'x', '')",
        "for _ in (('a'):rep(99)):gfind(('(.-)'):rep(9) .. 'x') do end",
        "return (('('):rep(1e5)):find('%b()')",
        "return (('a'):rep(1e6)):find(('a'):rep(5e3) .. 'b', 1, true)",
        "return (('a'):rep(1e5)):gsub('(b*)', ('%1'):rep(1e5))",
        "local s = '' while true do s = s .. 'x' end",
        "local t = {} for i = 1, 1e5 do table.insert(t, 1, i) end",
    ],
)
def test_endless_work_meets_the_instruction_limit(body):
    pages = {"Module:Endless": module("while true do end"), "Module:Endless data": "while true do end"}
    assert gaps_of(body, pages) == {"instruction limit": 1}


@pytest.mark.parametrize(
    "body",
    [
        "local s = 'x' while true do s = s .. s end",
        "local s = 'x' pcall(function() while true do s = s .. s end end) return 'swallowed'",
        "return ('x'):rep(1e9)",
        "local s, t = ('x'):rep(4e6), {} while true do t[#t + 1] = s .. #t end",
        "local s, t = ('x'):rep(2e6), {} while true do t[#t + 1] = s .. #t .. frame:getTitle() end",
    ],
)
def test_memory_is_limited(body, monkeypatch):
    monkeypatch.setattr(limits, "MAX_INSTRUCTIONS", 10**8)
    assert gaps_of(body) == {"memory limit": 1}


def test_output_is_limited():
    assert gaps_of("return ('x'):rep(3e6)") == {"size limit": 1}


def test_a_repeated_nowiki_counts_at_its_full_size():
    assert gaps_of("return frame:extensionTag('nowiki', ('x'):rep(1e5)):rep(1e4)") == {"size limit": 1}


@pytest.mark.parametrize(
    "body",
    [
        "local function deeper() return 1 + deeper() end deeper()",
        f"local function deeper() pcall(deeper) while true do pcall({LOOP}) end end deeper()",
        "return frame:preprocess('{{#invoke:Trial|main}}')",
    ],
)
def test_depth_is_limited(body):
    assert gaps_of(body) == {"depth limit": 1}


def test_native_loops_that_make_nothing_end_at_once():
    assert returned("return #string.rep('', 2^31 - 1), pcall(table.insert, {}, -2^31 + 1, 0) and 'moved' or ''") == "0"


def test_a_tower_of_accents_is_not_sorted():
    assert gaps_of(r"return mw.ustring.toNFC('a' .. ('\204\129\204\163'):rep(1000))") == {"module error": 1}


def test_runaway_calls_leave_enough_for_ordinary_ones():
    calls = "".join(f"{{{{#invoke:Trial|main|{number}}}}}" for number in range(30))
    pages = {"Module:Trial": module("while true do end"), **FINE}
    assert render(calls + "{{#invoke:Fine|main}}", pages) == ("fine", {"instruction limit": 30})


def test_the_time_limit_is_the_last_resort(monkeypatch):
    monkeypatch.setattr(limits, "MAX_INSTRUCTIONS", 10**15)
    monkeypatch.setattr(limits, "MAX_SECONDS", 0.2)
    pages = {"Module:Trial": module(f"while true do pcall({LOOP}) end"), **FINE}
    assert render(SENTENCE, pages) == ("Before after.", {TIME_LIMIT: 2})


@pytest.fixture
def short_time(monkeypatch):
    monkeypatch.setattr(limits, "MAX_INSTRUCTIONS", 10**15)
    monkeypatch.setattr(limits, "MAX_MODULE_SECONDS", 0.5)
    monkeypatch.setattr(limits, "SECONDS_ON_PROBATION", 0.05)


def test_a_module_that_ran_out_of_time_unprompted_is_not_run_again(short_time):
    wiki = renderer({"Module:Trial": module("pcall(require, 'Module:Asked') while true do end"), **FINE})
    first = wiki.render(Page(1, "Saltmarsh", SENTENCE))
    assert (first.markdown, first.gaps) == ("# Saltmarsh\n\nBefore after fine.", {TIME_LIMIT: 1})
    with mock.patch.object(Modules, "_run", return_value=("fine", "")) as run:
        assert wiki.render(Page(1, "Saltmarsh", SENTENCE)) == first
    assert [call.args[1].title.name for call in run.call_args_list] == ["Fine"]


def test_a_slow_module_gets_less_time_and_the_order_of_pages_changes_no_text(short_time):
    body = "while frame.args[1] == 'spin' do for _ = 1, 1e4 do end frame:preprocess('{{Lap}}') end return 'quick'"
    texts = ["{{#invoke:Trial|main|spin}} and {{#invoke:Fine|main}}", "{{#invoke:Trial|main|rest}}"] * 2
    laps = []
    wiki = renderer(
        {"Module:Trial": module(body), **FINE},
        templates={"Lap": lambda call: warnings.warn("lap", stacklevel=1) or ""},
    )
    for text in texts:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            article = wiki.render(Page(1, "A", text))
        laps.append(len(caught))
        expected = ("# A\n\nand fine", {TIME_LIMIT: 1}) if "spin" in text else ("# A\n\nquick", {})
        assert (article.markdown, article.gaps) == expected
    assert 0 < laps[2] < laps[0] / 3


@pytest.mark.parametrize("span", ["0, 2^31 - 1", "-2^31, 2^31 - 1", "-2^31, 0", "1, 2^32 + 2^31 - 1", "1, 8001"])
def test_unpack_refuses_a_long_range(span):
    assert gaps_of(f"return unpack({{}}, {span})") == {"module error": 1}


@pytest.mark.parametrize(("count", "gaps"), [(5, {}), (6, {"module error": 1}), (190, {"module error": 1})])
def test_a_function_that_could_overrun_the_stack_is_refused(count, gaps):
    parameters = ", ".join(f"p{number}" for number in range(count))
    body = f"""
        local function before() return frame, 1.5, true, nil == frame, 'text' end
        local function wide({parameters}, ...) return ... end
        local function deeper(n) wide() if n > 0 then deeper(n - 1) end end
        deeper(5000)
    """
    assert gaps_of(body) == gaps


def test_extreme_arguments_end_no_run():
    functions = reachable_functions()
    assert {"_G.unpack", "mw.ustring.codepoint", "frame:callParserFunction"} < set(functions)
    assert [fault for function in functions for fault in faults_of((function, 2, 0))] == []


def test_a_module_finds_a_footnote_by_its_marker():
    body = r"return tonumber((frame.args[1]:gsub('\127[^\127]*UNIQ%-%-ref%-%x+%-QINU[^\127]*\127', ''))) * 3"
    assert render("{{#invoke:Trial|main|12<ref>Survey</ref>}} feet", {"Module:Trial": module(body)}) == ("36 feet", {})
    echo = {"Module:Trial": module("return frame.args[1]:upper()")}
    assert render("{{#invoke:Trial|main|a<nowiki>[[b]]</nowiki>}}", echo) == render("A<nowiki>[[b]]</nowiki>", {})


def test_the_languages_can_be_walked():
    body = "local n = 0 for _ in pairs(mw.language.fetchLanguageNames()) do n = n + 1 end return n"
    assert int(returned(body)) > 400


def test_a_stand_in_is_counted():
    pages = {"Module:Trial": module("return mw.getContentLanguage():convertGrammar('Wiki', 'genitive')")}
    text = "{{grammar:genitive|Wiki}} {{#invoke:Trial|main}}"
    assert render(text, pages, language="fi") == ("Wiki Wiki", {"needs grammar": 2})
    assert gaps_of("local _ = mw.site.stats.articles + 1") == {"needs another page": 1}


def test_the_newer_library():
    assert returned("return mw.title.newBatch({'a', 'b'}, 10):lookupExistence():getTitles()[2]") == "Template:B"
    assert returned("return mw.site.wikiId") == "enwiki"


def test_a_call_leaves_nothing_for_the_next():
    body = """
        local data = mw.loadData('Module:Data')
        local places = {_G, string, table, math, os, mw, mw.text, mw.ustring, mw.site.namespaces[0], data, data.list,
          package.loaded, require('libraryUtil'), require('Module:Data'), getmetatable(mw.html.create()).__index,
          getmetatable(mw.title.new('A')), mw.getContentLanguage(), frame:getParent().args, getmetatable(mw)}
        local marked = 0
        for _, place in ipairs(places) do
          marked = marked + (rawget(place, 'mark') or 0)
          rawset(place, 'mark', 1)
        end
        local text = mw.text.trim(mw.ustring.upper(' ok ')) .. ('X'):lower()
        string.lower, mw.ustring.upper, mw.text.trim = nil
        return text, marked, ' ', math.random(1e6)
    """
    pages = {"Module:Trial": module(body), "Module:Data": "return {list = {1}}"}
    text, gaps = render("{{#invoke:Trial|main|1}};{{#invoke:Trial|main|2}}", pages)
    first, second = text.split(";")
    assert (first[:5], second, gaps) == ("OKx0 ", first, {})


def test_a_page_spends_the_same_whatever_came_before(monkeypatch):
    """The pages that the module asks for show how far it came before its instructions ran out."""
    body = """
        mw.loadData('Module:Data')
        mw.ustring.match('é', '%a')
        for i = 1, 1e9 do local _ = mw.title.new('Module:N' .. i).exists end
    """
    monkeypatch.setattr(limits, "MAX_INSTRUCTIONS", 100_000)
    wiki = renderer({"Module:Trial": module(body), "Module:Data": "return {1}"})
    wiki.render(Page(1, "First", "{{#invoke:Trial|main}}"))
    asked = len(wiki.pages.asked)
    wiki.render(Page(2, "Second", "{{#invoke:Trial|main}}"))
    assert 10 < asked == len(wiki.pages.asked)


def test_now_is_the_revisions_date():
    body = (
        "return os.date('%Y-%m-%d %H'), ' ', os.time(), ' ', os.clock(), ' ', mw.getContentLanguage():formatDate('Y')"
    )
    assert returned(body) == "2019-03-09 00 1552089600 0 2019"
    gaps = render("{{#invoke:Trial|main}}", {"Module:Trial": module(body)}, revised=None)[1]
    assert gaps == {"needs the revision's date": 1}


def test_objects_show_no_address():
    assert returned("return tostring({}), ' ', tostring(pairs), ' ', mw.allToString(frame)") == "table function table"


def test_keys_that_are_objects_are_walked_by_content():
    body = """
        local t, text = {}, ''
        for i = 9, 1, -1 do t[{}] = i end
        for _, value in pairs(t) do text = text .. value end
        return text, ' ', select(2, next(t))
    """
    assert returned(body) == "123456789 1"
    assert gaps_of("for _ in pairs({[{}] = true, [{}] = true}) do end") == {"module error": 1}


def test_another_process_gives_the_same_bytes():
    body = """
        local t, text = {one = 1, two = 2, [{}] = 3, [type] = 4, five = 5}, os.time({year = 2000, month = 7, day = 1})
        for _, value in pairs(t) do text = text .. value end
        for key in pairs(frame:newChild{args = {a = 1, b = 2, c = 3}}.args) do text = text .. key end
        math.randomseed(os.time() + os.clock())
        return text, math.random(), os.date('%c', 0)
    """
    script = (
        f"from tests.own_wiki import *; print(render('{{{{#invoke:T|main}}}}', {{'Module:T': module({body!r})}})[0])"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo"}
    other = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True, check=True)
    assert other.stdout.strip() == returned(body)


@pytest.mark.parametrize("error", [RunError("the cache is gone"), KeyboardInterrupt()])
def test_a_module_cannot_catch_the_runs_own_errors(error):
    wiki = renderer({"Module:Trial": module("pcall(require, 'Module:Other') return 'swallowed'")})
    get = wiki.pages.get

    def failing(namespace, name):
        if name == "Other":
            raise error
        return get(namespace, name)

    wiki.pages.get = failing
    with pytest.raises(type(error)):
        wiki.render(Page(1, "Saltmarsh", "{{#invoke:Trial|main}}"))


def test_a_modules_comment_is_not_shown():
    assert returned("return 'One<!-- checked\\n--> two'") == "One two"


def test_odd_bytes_give_valid_text():
    assert returned(r"return 'a\0\4\16\5\17\6\27b', ('é'):sub(1, 1)") == "ab\ufffd"
