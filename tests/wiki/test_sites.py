import pytest

from ambigqa_evidence.errors import OptionError
from ambigqa_evidence.model import Site
from ambigqa_evidence.wiki import article_url
from ambigqa_evidence.wiki.dump import open_dump
from tests.dumps import dump_xml, page
from tests.wiki.helpers import verdicts


def saved(tmp_path, pages, language="", siteinfo=""):
    xml = dump_xml(pages).replace(' xml:lang="en"', f' xml:lang="{language}"' if language else "")
    path = tmp_path / "wiki.xml"
    path.write_text(xml.replace("<siteinfo>", f"<siteinfo>{siteinfo}"), "utf-8")
    return path


@pytest.mark.parametrize(
    ("declared", "siteinfo", "language", "url"),
    [
        ("de", "<base>http://de.wikipedia.org/wiki/Wikipedia:Start</base>", "de", "https://de.wikipedia.org/wiki/"),
        ("", "<base>https://ja.wikipedia.org/wiki/A/B</base>", "ja", "https://ja.wikipedia.org/wiki/"),
        ("", "<dbname>frwiktionary</dbname>", "fr", "https://fr.wiktionary.org/wiki/"),
        ("simple", "<dbname>simplewiki</dbname>", "en", "https://simple.wikipedia.org/wiki/"),
        ("en-GB", "<base>http://w.example/w/index.php/Main</base>", "en", "http://w.example/w/index.php/"),
        ("pt-BR", "<base>http://w.example/index.php?title=Main</base>", "pt-br", "http://w.example/index.php?title="),
        ("", "<dbname>my_wiki</dbname>", "en", None),
    ],
)
def test_the_language_and_address_of_a_dump(tmp_path, declared, siteinfo, language, url):
    site = open_dump(saved(tmp_path, [page("Mill", "A mill.")], declared, siteinfo)).site
    assert (site.language, site.url) == (language, url)


def test_an_articles_address():
    site = Site(url="https://en.wikipedia.org/wiki/")
    assert article_url("AC/DC: Écluse (100%?)", site) == f"{site.url}AC/DC:_%C3%89cluse_(100%25%3F)"
    assert article_url("Mill", Site()) is None


def test_the_language_decides_redirects_and_markers_and_may_be_overridden(tmp_path):
    pages = [page("Mühle", "#Weiterleitung [[Wehr]]"), page("Vell", "{{Begriffsklärung}}"), page("Wehr", "{{Geodis}}")]
    path = saved(tmp_path, [*pages, page("Orlen (Begriffsklärung)", "Text.")])
    assert verdicts(path) == (["Mühle", "Vell", "Orlen (Begriffsklärung)"], {"disambiguation": 1})
    assert verdicts(path, language="DE") == (["Wehr"], {"redirect": 1, "disambiguation": 2})
    assert open_dump(path, language="en") == open_dump(path)
    with pytest.raises(OptionError, match="'dewiki' is no language code"):
        open_dump(path, language="dewiki")
