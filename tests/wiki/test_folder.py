import json

import pytest

from ambigqa_evidence.errors import InputError
from ambigqa_evidence.wiki.dump import open_dump
from ambigqa_evidence.wiki.dump.completeness import folder_warnings
from tests.dumps import dump_xml, write_dump
from tests.wiki.helpers import PAGES, read_all


def test_a_folder_may_hold_other_files_but_only_one_dump(tmp_path):
    folder = write_dump(tmp_path, PAGES, "parts")
    for name in ("md5sums.txt", "dumpstatus.json", "._wiki2.xml.bz2", "wiki2.xml.bz2-rss.xml"):
        (folder / name).write_bytes(b"{}")
    assert read_all(folder) == PAGES
    (folder / "copy").write_bytes(dump_xml(PAGES).encode())
    with pytest.raises(InputError, match="both start with 'Orlen Mill'"):
        open_dump(folder)
    (folder / "copy").write_bytes(dump_xml(PAGES).replace('lang="en"', 'lang="de"').encode())
    with pytest.raises(InputError, match="different wikis"):
        open_dump(folder)


@pytest.mark.parametrize(
    ("spans", "warning"),
    [
        (["p10p30000", "p30004p90000", "p90000p1590000"], None),
        (["p000000010p000010000", "p000010002p000025000"], None),
        (["p1p2", "p3p4"], None),
        (["p1p2", "p5p6"], "no part for the page ids 3 to 4,"),
        (["p1p1500000", "p1540001p3000000"], "no part for the page ids 1,500,001 to 1,540,000,"),
        (["p130001p190000", "p200001p300000"], "no part for the page ids 1 to 130,000, 190,001 to 200,000,"),
        (["p1p30000", "p20000p50000"], "overlap"),
        (["p1p2", "mine", "p5p6"], None),
    ],
)
@pytest.mark.parametrize("name", ["wiki-pages-articles1.xml-{}.bz2", "wiki-2031-01-01-{}.xml.bz2"])
def test_what_the_names_of_parts_show(tmp_path, name, spans, warning):
    warnings = list(folder_warnings([tmp_path / name.format(span) for span in spans]))
    assert [warning in each for each in warnings] == ([True] if warning else [])


def test_both_commands_warn_of_a_missing_part_in_every_run(tmp_path, cli):
    folder = tmp_path / "parts"
    folder.mkdir()
    (folder / "wiki1.xml-p1p3").write_bytes(dump_xml(PAGES[:3]).encode())
    (folder / "wiki3.xml-p7p8").write_bytes(dump_xml(PAGES[6:]).encode())
    questions = tmp_path / "questions.json"
    answer = {"type": "singleAnswer", "answer": ["weir"]}
    record = {"id": "1", "question": "What?", "annotations": [answer], "viewed_doc_titles": ["Orlen Mill"]}
    questions.write_text(json.dumps([record]))
    build = ["build", "--questions", questions, "-o", tmp_path / "evidence"]
    for command in (["extract", "-o", tmp_path / "articles.jsonl"], build, build):
        result = cli(*command, "--dump", folder, "--workers", 1)
        assert result.code == 0
        assert f"warning: {folder} has no part for the page ids 4 to 6" in result.err
        assert all(line.count("warning:") <= 1 for line in result.err.splitlines())


def checksums(*names):
    return "".join(f"{'0a' * 16}  {name}\n" for name in names)


OLD = "xxwiki-20310101-pages-articles"
FIRST, LAST = f"{OLD}1.xml-p1p3.bz2", f"{OLD}2.xml-p4p8.bz2"
OTHER_DUMPS = [f"{OLD}.xml.bz2", f"{OLD}-multistream2.xml-p4p8.bz2", "xxwiki-20310101-pages-meta-current2.xml-p4p8.bz2"]
EXPORT = "xxwiki-2031-01-01-{}.xml.bz2".format


@pytest.mark.parametrize(
    ("parts", "others", "warning"),
    [
        ([FIRST], {"xxwiki-20310101-md5sums.txt": checksums(FIRST, LAST, *OTHER_DUMPS)}, f"lacks {LAST}, as xxwiki"),
        ([FIRST, LAST.removesuffix(".bz2")], {"sha1sums.txt": checksums(FIRST, LAST, *OTHER_DUMPS)}, None),
        ([f"{OLD}.xml.bz2"], {"sha1sums.txt": checksums(FIRST, LAST, *OTHER_DUMPS)}, None),
        ([FIRST.replace("20310101", "latest")], {"md5sums.txt": checksums(FIRST, LAST)}, f"lacks {LAST},"),
        ([EXPORT("p1p3")], {"SHA256SUMS": checksums(EXPORT("p1p3"), f"./{EXPORT('p4p8')}")}, f"lacks {EXPORT('p4p8')}"),
        ([FIRST], {f"{OLD}-index1.txt-p1p3.bz2": "", f"{OLD}-index2.txt-p4p8.bz2": ""}, f"lacks {LAST}, as an index"),
        ([FIRST, LAST.replace("0101", "0201")], {}, "mixes parts of the dumps of 20310101 and 20310201"),
        (["xxwiki_namespace_0_0.ndjson", "xxwiki_namespace_0_2.ndjson"], {}, "lacks xxwiki_namespace_0_1.ndjson"),
    ],
)
def test_what_the_other_files_of_a_folder_show(tmp_path, parts, others, warning):
    for name, text in others.items():
        (tmp_path / name).write_text(text)
    warnings = list(folder_warnings([tmp_path / name for name in parts]))
    assert [warning in each for each in warnings] == ([True] if warning else [])


def test_parts_of_two_wikis_in_one_language_are_refused(tmp_path):
    for name, pages in (("enwiki", PAGES[:3]), ("simplewiki", PAGES[3:])):
        xml = dump_xml(pages).replace("<siteinfo>", f"<siteinfo><dbname>{name}</dbname>")
        (tmp_path / f"{name}.xml").write_bytes(xml.encode())
    with pytest.raises(InputError, match="different wikis"):
        open_dump(tmp_path)
