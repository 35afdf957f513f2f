import random
import subprocess
import sys
from collections import Counter
from datetime import date

import pytest

from ambigqa_evidence.render.templates import Call, find_handler, normalize_name, silent
from ambigqa_evidence.render.templates.registry import FAMILIES, NAMED_HANDLERS

AWKWARD_VALUES = [
    *["", " ", "0", "1", "-1", "2", "12", "31", "1999", "9999", "-9999", "1.5", ".", "1e99", "1e-99", "-9e99", "1e999"],
    *["9" * 18, "9" * 30, "9" * 5000, "0." + "0" * 29 + "1", "1/0", "0/1", "1+1/2", "²", "٣", "nan", "inf", "\ud800"],
    *["km", "m", "ft", "in", "ftin", "C", "K", "mpgus", "L/100km", "e15Ym3", "ym3", "Mach", "$/acre", "kg lb", "/"],
    *["to", "x", "-", "±", "N", "W", "on", "off", "in", "out", "flip", "mid", "unit", "y", "US", "de", "time"],
    *["2000-02-30", "9999-12-31T23:59", "99999 weeks ago", "31 December 9999", "+99999 years"],
    *["(" * 3000, "1-" * 3000, "<" * 3000, "^{" * 3000, "{0}", "%s"],
    *["9^9^9^9", "1 round 1e99", "a=b", "[[a|b]]", "\x01", "\x05\x11", "*\n*"],
]  # fmt: skip
OPTIONS = [
    "abbr", "adj", "disp", "order", "sigfig", "frac", "round", "spell", "sp", "$", "df", "format", "fmt", "r", "e", "u",
    "m", "ft", "in", "precision", "prec", "year", "month", "day", "s", "t", "out", "col1", "text", "name", "lead",
    "show", "duration", "magnitude", "about", "first", "proto", "txt",
]  # fmt: skip
CODED_NAMES = ["Lang-de", "Zh-cp", "De icon", "PER", "Lang-sr-Latn-Cyrl", "Update span"]


@pytest.mark.parametrize("raw", ["as of", "As_of", " as  of\n", "Template:as of", "template : As of", "subst:as of"])
def test_names_match_as_in_mediawiki(raw):
    assert normalize_name(raw) == "As of"


@pytest.mark.parametrize("name", ["CONVERT", "Orlen ferries", "Lang-", "ZZZ", "Qq icon", "#invoke:", "cite:"])
def test_other_names_are_unknown(name):
    assert find_handler(name) is None


@pytest.mark.parametrize("name", ["Cite web", "Sfn", "Infobox port", "Orlen-geo-stub", "IPAc-en"])
def test_templates_without_prose_share_one_handler(name):
    assert find_handler(name) is silent


def test_no_name_has_two_handlers():
    names = Counter(normalize_name(name) for family in FAMILIES for key in family.HANDLERS for name in key.split("|"))
    assert [name for name, count in names.items() if count > 1] == []


def test_the_iso_library_loads_only_when_a_name_is_needed():
    program = "import sys, ambigqa_evidence.render.templates; sys.exit('pycountry' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def awkward_call(rng, name):
    values = rng.sample(AWKWARD_VALUES, 12)  # a few at a time, so that they also repeat
    args = {str(n): rng.choice(values) for n in range(1, rng.randrange(9))}
    args |= {key: rng.choice(values) for key in rng.sample(OPTIONS, rng.randrange(5))}
    return Call(name, args, "Orlen", rng.choice([None, date(2018, 12, 20), date.min, date.max]))


def assert_modest(call):
    size = sum(map(len, call.args.values()))
    assert len(find_handler(call.name)(call) or "") <= 4 * size + 3000, call


def test_no_handler_raises_or_blows_up():
    rng = random.Random(0)
    one_name_each = {handler: name for name, handler in NAMED_HANDLERS.items()}
    for name in [*one_name_each.values(), *CODED_NAMES]:
        for _ in range(60):
            assert_modest(awkward_call(rng, name))


def test_convert_survives_any_number_between_any_units():
    rng = random.Random(0)
    numbers = [value for value in AWKWARD_VALUES if value[-1:].isdigit() and len(value) < 40]
    units = ["m", "ft", "ftin", "lb", "C", "F", "mpgus", "L/100km", "e15Ym3", "ym3", "Ym3/as", "ym3/Ys", "Ym", "ym", ""]
    for _ in range(5000):
        amounts = rng.choice([[], [rng.choice(numbers), rng.choice(["to", "x", "±"])]])
        words = [*amounts, rng.choice(numbers), *rng.choices(units, k=2), rng.choice(["", *numbers])]
        options = {key: value for key, value in awkward_call(rng, "").args.items() if key in OPTIONS}
        assert_modest(Call("Convert", {str(n): word for n, word in enumerate(words, 1)} | options))
