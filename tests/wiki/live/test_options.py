"""Addresses, contacts and dates. These functions send nothing."""

from datetime import date, datetime

import pytest

from ambigqa_evidence.errors import OptionError
from ambigqa_evidence.wiki.live import missing_date
from ambigqa_evidence.wiki.live.dates import read_moment
from ambigqa_evidence.wiki.live.exports import exports_address
from ambigqa_evidence.wiki.live.hosts import (
    CONTACT_VARIABLE,
    TOKEN_VARIABLE,
    api_address,
    contact_for,
    database_name,
    token_for,
)

ENGLISH = "https://en.wikipedia.org/w/api.php"


@pytest.mark.parametrize(
    ("given", "address"),
    [
        *((each, ENGLISH) for each in ("en", " EN", "enwiki", "en.wikipedia.org", "http://en.m.wikipedia.org/wiki/A")),
        ("simple", "https://simple.wikipedia.org/w/api.php"),
        ("zh_yuewiki", "https://zh-yue.wikipedia.org/w/api.php"),
        ("dewikivoyage", "https://de.wikivoyage.org/w/api.php"),
        ("https://wiki.example/api.php?action=query", "https://wiki.example/api.php"),
    ],
)
def test_the_address_of_a_wiki(given, address):
    assert api_address(given) == address


@pytest.mark.parametrize("given", ["", "qqq", "ftp://wiki.example/api.php", "http://", "enwiki.xml.bz2", "./enwiki"])
def test_what_names_no_wiki(given):
    with pytest.raises(OptionError):
        api_address(given)


def test_the_address_of_exports():
    names = {"en": "enwiki", "Simple": "simplewiki", "enwiki": "enwiki", "zh-yue": "zh_yuewiki"}
    assert {name: database_name(name) for name in names} == names
    path = "/other/mediawiki_content_current/enwiki"
    assert exports_address("enwiki", None) == f"https://dumps.wikimedia.org{path}"
    for ending in ("/", path, path.removesuffix("enwiki")):
        assert exports_address("enwiki", f"https://mirror.example/a{ending}") == f"https://mirror.example/a{path}"


def test_only_wikimedia_requires_a_contact(monkeypatch):
    for address in (ENGLISH, exports_address("enwiki", None)):
        for contact in (None, " ", "me"):
            with pytest.raises(OptionError, match="--contact"):
                contact_for(address, contact)
    assert contact_for("https://notwikipedia.org/api.php", None) is None
    monkeypatch.setenv(CONTACT_VARIABLE, "ida@example.org")
    assert contact_for(ENGLISH, None) == "ida@example.org"
    assert contact_for(ENGLISH, "https://example.org/ivo") == "https://example.org/ivo"
    with pytest.raises(OptionError, match="line break"):
        contact_for(ENGLISH, "ida@example.org\r\nX: y")


def test_a_token_needs_encryption(monkeypatch):
    monkeypatch.setenv(TOKEN_VARIABLE, "Bearer made-up\n")
    assert token_for(ENGLISH) == "made-up"
    with pytest.raises(OptionError, match="unencrypted"):
        token_for("http://wiki.example/api.php")


@pytest.mark.parametrize(
    "given",
    [
        *("2023-06-01", "20230601", "2023/6/1", "1 June 2023", "Jun 1, 2023", "2023-06-01T02:00+02:00"),
        *("June 1 2023", "1st June 2023", "2023–06–01", "00:00, 1 June 2023 (UTC)", "2023/5/31 19:00 -0500"),
        *("20230601000000", "20230601T000000Z", "2023-06-01T00:00:00.000Z", "2023-06-01t0:00 GMT"),
        *("2023-06-01 00:00:00 UTC", date(2023, 6, 1), datetime(2023, 6, 1)),
    ],
)
def test_spellings_of_a_moment(given):
    assert read_moment(given) == "2023-06-01T00:00:00Z"


@pytest.mark.parametrize(
    "given",
    [
        *("01/06/2023", "2023", "2023-06", "2023-02-30", "yesterday", "2999-01-01", "", None, "1685577600", "202361"),
        *("2023-06-01+02:00", "2023-06-01 3:00 PM", "2023-06-01 12:00 CET", "2023-06-01 12:00 UTC+2"),
        "9999-12-31T23:59-05:00",
    ],
)
def test_what_is_no_moment(given):
    with pytest.raises(OptionError, match="--as-of"):
        read_moment(given)


@pytest.mark.parametrize(
    ("layout", "file", "day"),
    [
        ("AmbigNQ", "dev.json", "2020-02-01"),
        ("FRAMES", "test.tsv", "2023-06-01"),
        ("KILT", "hotpotqa-dev-kilt.jsonl", "2019-08-01"),
        ("HotpotQA", "dev.json", "2017-10-01"),
        ("QAMPARI (ALCE)", "dev.json", "2018-12-20"),
        ("NQ-open", "NQ-open.dev.jsonl", "2018-12-20"),
        ("NQ-open", "mine.csv", "or now"),
        ("QAMPARI", "dev.jsonl", "or now"),
    ],
)
def test_a_missing_date_is_answered_with_that_of_the_benchmark(layout, file, day):
    assert str(missing_date([(layout, file)])).endswith(day)
