"""Seeded calls of every function that a module can reach, with extreme arguments."""

import random

from ambigqa_evidence.model import Page
from ambigqa_evidence.render import KILLED_WORKER, TIME_LIMIT
from tests.own_wiki import REVISED, module, render, renderer

NUMBERS = [
    "0", "1", "-1", "2", "0.5", "255", "8001", "0x110000", "0xD800", "2^31 - 1", "2^31", "-2^31", "-2^31 + 1", "2^32",
    "2^53", "2^63", "-2^63", "1e308", "1e-320", "1/0", "-1/0", "0/0", "'2147483647'",
]  # fmt: skip
STRINGS = [
    "''", "'a'", "'en'", "'é漢'", r"'\0'", r"'\255\192'", r"'\237\160\128'", r"'\4\16\5\17\6\23\1\127'", "'%'", "'[^'",
    "'%f'", "'%b'", "'%9'", "'%99.99f%s%q%c'", "'()(.-)%1'", "'../..'", "'Module:Trial'", "'#expr'", "'#time:Y'",
    "'padleft'", "'sha1'", "'shake_128'", "'Y-m-d xrY'", "'{{#invoke:Trial|main}}'", "'&#99999999999;'", "'1e999'",
    "('9'):rep(5000)", "('{{'):rep(5000)", "('['):rep(5000)", "('('):rep(5000)", "('é '):rep(5000)",
    r"""'\127\'"`UNIQ--pre-7FFFFFFF-QINU`"\'\127'""",
]  # fmt: skip
OTHERS = [
    "nil", "true", "false", "{}", "{1, 'a', {}}", "{[0.5] = 1, [1/0] = 2, [true] = 3}", "type", "frame", "ring", "deep",
    "sparse", "endless", "mw.title.new('A')", "{title = 'A', name = '#if', args = {[2^53] = 0/0}, text = 1}",
    "{year = 1e308, month = 0/0, day = -2^63}", "function() return ring end",
]  # fmt: skip
PRELUDE = """
    local ring, deep, sparse = {}, {}, {}
    ring[1], ring.args = ring, ring
    for _ = 1, 300 do deep = {deep} end
    for power = 30, 0, -1 do sparse[2 ^ power] = power end
    local endless = setmetatable({}, {__index = function(self) return self end, __tostring = function() return {} end})
"""
LIBRARIES = [
    "_G", "string", "table", "math", "os", "debug", "package", "require('bit32')", "require('libraryUtil')", "mw",
    "mw.ext.data", "mw.hash", "mw.html", "mw.language", "mw.message", "mw.site", "mw.site.stats", "mw.text",
    "mw.title", "mw.uri", "mw.ustring", "mw.wikibase",
]  # fmt: skip
OBJECTS = ["frame", "mw.html.create('b')", "mw.language.new('fr')", "mw.message.newRawMessage('$1')"]
UNLISTED_METHODS = {
    "mw.title.new('A/b')": ["fullUrl", "getContent", "inNamespaces", "isSubpageOf", "partialUrl", "subPageTitle"],
    "mw.uri.new('//a/b?c')": ["clone", "extend", "parse"],
}


def reachable_functions():
    """Each as it is written before the brackets of a call."""
    functions = [f"{library}.{name}" for library in LIBRARIES for name in _function_names(library)]
    functions += [f"{value}:{name}" for value in OBJECTS for name in _function_names(value)]
    return functions + [f"{value}:{name}" for value, names in UNLISTED_METHODS.items() for name in names]


def faults_of(task):
    """The calls of one function that raised, killed their worker or ran out of time."""
    function, count, seed = task
    chance = random.Random(f"{function} {seed}")
    faults = []
    for _ in range(count):
        kinds = chance.choices([NUMBERS, STRINGS, OTHERS], [2, 3, 1], k=chance.randint(1, 4))
        call = f"{function}({', '.join(map(chance.choice, kinds))})"
        body = f"{PRELUDE} local value = {call} if type(value) == 'function' then return value() end return value"
        page = Page(1, call, "{{#invoke:Trial|main|1}} End.", revision_date=REVISED)
        try:
            article = renderer({"Module:Trial": module(body)}).render(page)
        except Exception as error:
            faults.append(f"{call}: {error!r}")
        else:
            faults += [f"{call}: {gap}" for gap in (KILLED_WORKER, TIME_LIMIT) if gap in article.gaps]
    return faults


def _function_names(value):
    body = f"""
        local value, names = {value}, {{}}
        local methods = (getmetatable(value) or {{}}).__index
        for _, place in ipairs({{value, type(methods) == 'table' and methods or nil}}) do
          for name, field in pairs(place) do names[#names + 1] = type(field) == 'function' and name or nil end
        end
        return table.concat(names, ' ')
    """
    text, gaps = render("{{#invoke:Names|main}}", {"Module:Names": module(body)})
    assert text
    assert not gaps
    return sorted(text.replace("\\", "").split())
