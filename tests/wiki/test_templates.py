import pickle
import shutil

import pytest

from ambigqa_evidence.errors import RunError
from ambigqa_evidence.runtime import start_workers
from ambigqa_evidence.wiki.dump import open_dump
from ambigqa_evidence.wiki.store import open_articles, open_store, template_pages
from tests.conftest import ROOT
from tests.dumps import PACKAGINGS, dump_xml, page, redirect, write_dump
from tests.wiki.helpers import Listener, read_articles, record_streams, shrink_shards, verdicts


def template(name, text):
    return page(f"Template:{name}", text, namespace=10)


PAGES = [
    page("Orlen", "* [[Orlen Mill]] {{meanings}}"),
    page("Orlen Mill", "A mill. {{sacks|3}}"),
    page("Weir", "A weir."),
    template("Sacks", "{{{1}}} sacks"),
    redirect("Template:Bags", "Template:Sacks", namespace=10),
    page("Module:Count/data", "return {}", namespace=828),
    page("Lock", "A lock."),
    redirect("Template:Loop", "Template:Loop", namespace=10),
    template("Meanings", "__DISAMBIG__"),
]


@pytest.mark.parametrize("packaging", PACKAGINGS)
@pytest.mark.parametrize("opener", [open_store, open_articles])
def test_templates_and_modules_by_title(tmp_path, packaging, opener):
    dump = open_dump(write_dump(tmp_path, PAGES, packaging))
    pages = pickle.loads(pickle.dumps(template_pages(dump)))
    with opener(dump, templates=True):
        assert pages.find("template: bags").wikitext == pages.get(10, "Sacks").wikitext == "{{{1}}} sacks"
        assert pages.get(10, "Bags").redirect == "Template:Sacks"
        assert pages.find("Module:Count/data").namespace == 828
        assert pages.find("Template:Loop") is pages.find("Template:Absent") is pages.find("Weir") is None
    assert len({pages, template_pages(dump)}) == 1


@pytest.mark.parametrize("packaging", ["bz2", "multistream"])
def test_workers_read_templates(tmp_path, packaging):
    path = write_dump(tmp_path, PAGES, packaging)
    with start_workers(2) as workers:
        assert read_articles(path, workers, language="de")[0] == "disambiguation"
        with open_store(open_dump(path), workers=workers, templates=True) as store:
            assert store.lookup(["Orlen"])["Orlen"].is_disambiguation


def test_an_index_spares_the_streams_of_other_templates(tmp_path, monkeypatch):
    dump = open_dump(write_dump(tmp_path, PAGES, "multistream"))
    with open_store(dump, templates=True):
        streams = record_streams(monkeypatch)
        assert template_pages(dump).find("Template:Bags")
        assert template_pages(dump).find("Module:Count/data")
    assert len(streams) == 1


@pytest.mark.parametrize("stop_at", [None, 2])
def test_the_one_pass_keeps_the_templates(tmp_path, monkeypatch, stop_at):
    shrink_shards(monkeypatch, 400)
    dump = open_dump(write_dump(tmp_path, PAGES))
    if stop_at:
        with pytest.raises(KeyboardInterrupt), open_store(dump, progress=Listener(stop_at)):
            pass
    listener = Listener()
    with open_store(dump, progress=listener, templates=True), open_articles(dump, progress=listener, templates=True):
        assert template_pages(dump).get(10, "Sacks")
    assert list(listener.totals) == ["Indexing the dump", "Sorting titles"]


def test_a_store_of_format_1_reads_the_dump_only_when_templates_are_asked_for(tmp_path):
    shutil.unpack_archive(ROOT / "fixtures" / "cache-058e545.zip", tmp_path)
    dump = open_dump(tmp_path / "bz2/wiki.xml.bz2", tmp_path / "cache")
    for templates, steps in [(False, []), (True, ["Reading templates"]), (True, [])]:
        listener = Listener()
        with open_store(dump, tmp_path / "cache", progress=listener, templates=templates) as store:
            assert store.lookup(["Orlen"])["Orlen"].is_disambiguation
        assert list(listener.totals) == steps


def test_an_english_dump_goes_by_the_names_of_its_markers(tmp_path, private_cache):
    path = write_dump(tmp_path, PAGES)
    assert read_articles(path)[0].title == "Orlen"
    assert not list(private_cache.iterdir())
    assert read_articles(path, language="de")[0] == "disambiguation"


def test_templates_that_are_missing_or_damaged_are_never_taken_for_absent(tmp_path):
    dump = open_dump(write_dump(tmp_path, PAGES))
    pages = template_pages(dump)
    with pytest.raises(RunError, match="a --cache that every worker sees"):
        pages.get(10, "Sacks")
    with open_store(dump, templates=True):
        pages.path.write_bytes(pages.path.read_bytes().replace(b"Template:Sacks", b"Template:Socks"))
        with pytest.raises(RunError, match="run the same command again"):
            pages.get(10, "Sacks")
    with open_store(dump, templates=True):
        assert pages.get(10, "Sacks")


BOX = "{{#switch:{{{type|}}}|list|names=A list|meanings=__DISAMBIG__|#default=}}"
TEMPLATES = [
    template("Direct", "<includeonly>__DISAMBIG__</includeonly>"),
    template("Local", "__BEGRIFFSKLÄRUNG__"),
    redirect("Template:Alias", "Template:Direct", namespace=10),
    template("Nested", "{| \n| [[a|b]] {{Circle}} {{ alias |x}}\n|}"),
    template("Circle", "{{Nested}}"),
    template("Documented", "Text<noinclude>{{Direct}} __DISAMBIG__</noinclude><!-- __DISAMBIG__ -->"),
    template("Partly", "<onlyinclude>Text</onlyinclude>{{Direct}}"),
    template("Box", BOX),
    template("Meanings", "{{Box|text=[[a|b]]|type={{{type|meanings}}}}}"),
    template("Surnames", "{{Box|type=names}}"),
    template("In articles", "{{#ifeq:{{NAMESPACE}}|{{ns:0}}|{{{1|}}}|{{{2|}}}}}"),
    template("Guarded", "{{In articles|__DISAMBIG__}}"),
    template("Elsewhere", "{{In articles||__DISAMBIG__}}"),
    template("Optional", "{{#if:{{{quiet|}}}||__DISAMBIG__}}"),
    template("Writes", "{{#invoke:Writes|main}}"),
    template("Reads", "{{#invoke:Reads|main}}"),
    page("Module:Writes", "return {main = function() return '__DISAMBIG__' end}", namespace=828),
    page("Module:Reads", "return {main = function(f) return f.args[1]:find('__DISAMBIG__') end}", namespace=828),
]
MARKING = [
    "direct",
    "Template:Direct",
    "Local",
    "Alias",
    "Nested",
    "Circle",
    "Meanings",
    "Guarded",
    "Optional",
    "Writes",
]
NOT_MARKING = [
    "Documented",
    "Partly",
    "Box",
    "Surnames",
    "Meanings|type=list",
    "Elsewhere",
    "Optional|quiet=1",
    "Reads",
]


def test_a_page_is_marked_if_its_templates_reach_the_switch(tmp_path):
    texts = [f"Text. {{{{{call}}}}}" for call in NOT_MARKING] + [
        "<!-- {{Direct}} -->",
        "{{Absent}} {{#if:|{{Direct}}}}",
    ]
    articles = [page(f"Article {number}", text) for number, text in enumerate(texts)]
    others = [page(f"Meanings {number}", f"{{{{{call}}}}}") for number, call in enumerate(MARKING)]
    path = tmp_path / "wiki.xml"
    path.write_text(dump_xml([*articles, *TEMPLATES, *others]).replace('lang="en"', 'lang="de"'), "utf-8")
    titles, skipped = verdicts(path)
    assert titles == [each.title for each in articles]
    assert skipped["disambiguation"] == len(MARKING)


def test_templates_that_multiply_are_cut_off(tmp_path):
    chain = [template(f"T{n}", f"{{{{T{n + 1}|{{{{{{1}}}}}}{{{{{{1}}}}}}}}}}" * 5) for n in range(60)]
    pages = [page("Orlen", "{{T0|x}}"), *chain, template("T60", "__DISAMBIG__")]
    assert read_articles(write_dump(tmp_path, pages), language="de")[0] == "disambiguation"
