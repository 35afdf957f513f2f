"""Addresses on a wiki that is no Wikipedia."""

import pytest

from ambigqa_evidence.wiki import parse_address
from ambigqa_evidence.wiki.sites import wiki_url

HOST = "https://wiki.example"


@pytest.mark.parametrize(
    ("base", "own", "others"),
    [
        ("/wiki/Main", ["/wiki/A/b_c#d", "/w/index.php?title=A/b+c&oldid=3", "/index.php/A/b_c"], ["/de/wiki/A", "/"]),
        ("/de/wiki/Main", ["/de/wiki/A/b_c", "/de/index.php?title=A/b_c"], ["/wiki/A", "/index.php?title=A"]),
        ("/w/Main", ["/w/A/b_c", "/index.php?title=A/b_c"], ["/blog/A"]),
        ("/Main", ["/A/b_c", "/index.php?title=A/b_c"], [".org/A", ":8080/A"]),
        ("/one/index.php/Main", ["/one/index.php/A/b_c", "/one/index.php?title=A/b_c"], ["/two/index.php/A"]),
        ("/w/index.php?title=Main", ["/w/index.php?title=A%2Fb_c", "/w/index.php/A/b_c"], ["/blog?title=A"]),
    ],
)
def test_only_the_addresses_of_that_wiki_name_its_pages(base, own, others):
    url = wiki_url(HOST + base)
    assert {parse_address(HOST + path, url).title.replace("_", " ") for path in own} == {"A/b c"}
    assert parse_address(f"http://WWW.wiki.example{own[0]}", url)
    assert not any(parse_address(HOST + path, url, untitled=True) for path in others)
    assert parse_address(HOST + own[0]) is None
