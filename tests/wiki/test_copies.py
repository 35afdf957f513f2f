import bz2
import csv
import gzip
import io
import json
import random
import tarfile
import unicodedata

import pytest

from ambigqa_evidence import build_corpus, extract_articles
from ambigqa_evidence.errors import InputError
from ambigqa_evidence.render import parse_page
from ambigqa_evidence.wiki.dump import open_dump
from ambigqa_evidence.wiki.store import open_store
from tests.dumps import page, write_dump
from tests.wiki.helpers import Listener, shrink_shards

TITLE = "Noé & Sons"
LEAD, LATER = 'The firm made "blue" paper.', "It closed in 1964."
URL = "https://en.wikipedia.org/wiki"
FLAT = f"# {TITLE}\n\n{LEAD}\n\n{LATER}"
HEADED = f"# {TITLE}\n\n{LEAD}\n\n## History\n\n{LATER}"
LISTED = f"{HEADED}\n\n* Orlen Mill\n* Salt Quay"
ESCAPED, DECOMPOSED = TITLE.replace("&", "&amp;"), unicodedata.normalize("NFD", TITLE)
LINKED = 'It <a href="salt%20quay%23End">closed</a> in 1964.'
KILT_TEXT = [
    f"{TITLE}\n",
    f"{LEAD}\n",
    "Section::::History.\n",
    f"{LATER}\n",
    "BULLET::::- Orlen Mill\n",
    "BULLET::::- Salt Quay\n",
]
KILT = {"wikipedia_id": "7", "wikipedia_title": TITLE, "history": {"revid": 70, "timestamp": "2019-07-01T12:00:00Z"}}
# For each shape: its records, its name, and the article's Markdown, id, revision and links.
COPIES = {
    "hugging face": (
        [{"id": "7", "url": f"{URL}/No", "title": TITLE,
          "text": f"{LEAD}\n\nHistory \n{LATER}\n Orlen Mill\n Salt Quay"
                  "\n\nReferences\n\nPaper mills\nFirms of Noé Inc.\n1964 endings"}],
        "Hugging Face", LISTED, 7, None, [],
    ),
    "finewiki": (
        [{"id": "enwiki/7", "wikiname": "enwiki", "page_id": 7, "title": TITLE, "version": 70,
          "text": f"# {TITLE}\n{LEAD}  \n---\n\n## History\n{LATER}\n- Orlen Mill\n- Salt Quay"
                  "\n\n## Sales\n| a | b |\n| - | - |\n| 1 | 2 |"}],
        "FineWiki", LISTED, 7, 70, [],
    ),
    "kilt": ([{**KILT, "text": KILT_TEXT, "anchors": [{"href": "salt%20quay"}]}], "KILT", LISTED, 7, 70, ["Salt quay"]),
    "kilt columns": (
        [{**KILT, "text": {"paragraph": KILT_TEXT}, "anchors": {"href": ["salt%20quay"]}}],
        "KILT", LISTED, 7, 70, ["Salt quay"],
    ),
    "wikiextractor": (
        [{"id": "7", "revid": "70", "url": f"{URL}?curid=7", "title": ESCAPED,
          "text": f"{LEAD}\nHistory.\n{LATER}&lt;/math&gt;\nSee also.\nReferences."}],
        "wikiextractor", HEADED, 7, 70, [],
    ),
    "hotpotqa": (
        [{"id": 7, "url": f"{URL}?curid=7", "title": ESCAPED,
          "text": [[TITLE], ["The firm", ' made "blue" paper.'], [LINKED]]}],
        "HotpotQA's Wikipedia", FLAT, 7, None, ["Salt quay"],
    ),
    "abstracts": (
        [{"id": "7", "title": ESCAPED, "text": [LEAD, f" {LATER}"], "text_with_links": [LEAD, f" {LINKED}"]}],
        "abstracts", f"# {TITLE}\n\n{LEAD} {LATER}", 7, None, ["Salt quay"],
    ),
    "flashrag": (
        [{"id": "0", "contents": f'"{DECOMPOSED}"\n{TITLE} The firm made ""blue""'},
         {"id": "1", "contents": f'"{DECOMPOSED}"\npaper. {LATER}'}],
        "FlashRAG", f"# {TITLE}\n\n{LEAD} {LATER}", None, None, [],
    ),
    "beir": (
        [{"_id": "doc0", "title": TITLE, "text": f"{LEAD}[1][2]"}, {"_id": "doc1", "title": TITLE, "text": LATER}],
        "BEIR", FLAT, None, None, [],
    ),
    "miracl": (
        [{"docid": "7#10", "title": TITLE, "text": LATER}, {"docid": "7#9", "title": TITLE, "text": LEAD}],
        "MIRACL", FLAT, 7, None, [],
    ),
    "atlas": (
        [{"id": "0", "title": TITLE, "section": "", "text": f" {LEAD}"},
         {"id": "1", "title": TITLE, "section": "History", "text": " It closed in"},
         {"id": "2", "title": TITLE, "section": "History", "text": " 1964. formula_1"}],
        "Atlas", HEADED, None, None, [],
    ),
}  # fmt: skip
ARTICLES = [
    page(
        "Orlen Mill",
        "It grinds corn. It is old and tall.\n== History ==\nIt was built in 1871.\n=== Fire ===\nIt burnt.",
    ),
    page("Salt Quay", "A quay on the [[Tarn]].\n* North\n*# East\n*# West\n{|\n!Year!!Ships\n|-\n|1902||7\n|}"),
]


def lines_of(records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def saved(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return path


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"delimiter": "\t", **dialect}).writerows(rows)
    return text.getvalue()


def as_parquet(path, records):
    arrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    parquet.write_table(arrow.Table.from_pylist(records), path)
    return path


def as_tar(path, members):
    with tarfile.open(path, "w:gz") as archive:
        for name, data in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return path


PACKAGINGS = {
    "lines": lambda folder, records: saved(folder / "copy.json", lines_of(records)),
    "tree": lambda folder, records: saved(folder / "a/AA/wiki_00.bz2", bz2.compress(lines_of(records))).parents[1],
    "array": lambda folder, records: saved(folder / "copy.json", json.dumps(records, indent=1)),
    "tar": lambda folder, records: as_tar(folder / "copy.tgz", {"AA/wiki_00.bz2": bz2.compress(lines_of(records))}),
    "parquet": lambda folder, records: as_parquet(folder / "copy.parquet", records),
}


@pytest.fixture
def read(tmp_path):
    def read(path, fields="id,title,markdown,revision_id,links", **options):
        read.listener = Listener()
        read.summary = extract_articles(path, tmp_path / "out.jsonl", fields=fields, progress=read.listener, **options)
        return [json.loads(line) for line in (tmp_path / "out.jsonl").read_bytes().splitlines()]

    return read


@pytest.mark.parametrize("packaging", PACKAGINGS)
@pytest.mark.parametrize("shape", COPIES)
def test_each_shape_in_each_packaging(tmp_path, read, shape, packaging):
    records, name, markdown, page_id, revision_id, links = COPIES[shape]
    path = PACKAGINGS[packaging](tmp_path, records)
    (article,) = read(path)
    assert (article["markdown"], article["revision_id"], article["links"]) == (markdown, revision_id, links)
    assert name in read.listener.notes[0]
    dump = open_dump(path)
    assert (dump.source.has_page_ids, dump.source.has_links) == (bool(page_id), bool(links))
    with open_store(dump) as store:
        assert store.lookup([TITLE])[TITLE].id == article["id"] == (page_id or article["id"])
        assert store.titles_of([article["id"]]) == {article["id"]: TITLE}
    assert open_dump(path) == dump


@pytest.mark.parametrize("shape", ["hugging face", "kilt", "hotpotqa"])
@pytest.mark.parametrize("packaging", ["lines", "parquet"])
def test_the_store_gives_long_records_as_extract_does(tmp_path, read, shape, packaging):
    (record,) = json.loads(json.dumps(COPIES[shape][0]).replace("paper.", "paper." + " It sold." * 200))
    extras = {"charoffset": [[[0, 3]]], "x": "charoffset", "charoffset_with_links": [[[4, 9]]]}
    earlier = json.loads(json.dumps(record).replace("blue", "grey"))
    (article,) = read(PACKAGINGS[packaging](tmp_path, [record | extras]))
    dump = open_dump(PACKAGINGS[packaging](tmp_path, [earlier | extras, record | extras]))
    with open_store(dump) as store:
        parsed = parse_page(store.packed(TITLE).unpack(), dump.site)
    assert (parsed.markdown, parsed.links) == (article["markdown"], article["links"])


@pytest.mark.parametrize("end", ['"anchors": [{"href": "a"}', '"charoffset": [[0, 3]'])
def test_the_store_notices_a_cut_in_the_fields_that_it_skips(tmp_path, end):
    line = json.dumps({"wikipedia_id": "7", "wikipedia_title": "A", "text": ["It sold. " * 200]})[:-1]
    path = saved(tmp_path / "a.json", f'{line}, "anchors": []}}\n' * 60 + f"{line}, {end}")
    with pytest.raises(InputError, match="cut short"), open_store(open_dump(path)):
        pass


@pytest.mark.parametrize("shape", ["kilt", "finewiki", "wikiextractor"])
def test_a_revision_is_found_without_its_title(tmp_path, shape):
    with open_store(open_dump(saved(tmp_path / "a.json", lines_of(COPIES[shape][0])))) as store:
        assert {number: page.title for number, page in store.revisions({70: None, 7: None}).items()} == {70: TITLE}


def test_kilts_categories_tell_a_disambiguation_page(tmp_path, read):
    records = [
        {"wikipedia_title": title, "text": [title, "Lee is the name of:"], "categories": categories}
        for title, categories in [("Lee", "Human name disambiguation pages,Lees"), ("Lee (surname)", "Surnames")]
    ]
    assert read(saved(tmp_path / "a.json", lines_of(records)), "title") == [{"title": "Lee (surname)"}]


def test_doc_blocks_are_not_xml(tmp_path, read):
    docs = (
        '<doc id="7" url="?curid=7" title="The "A" &amp; B">\nThe "A" &amp; B\n\n'
        "1 < 2, as formula_1 shows.<onlyinclude></div>\n\n</doc>\n"
        '<doc id="8" url="?curid=8" title="Gone">\nGone\n\n\n</doc>\n'
        '<doc id="9" url="?curid=9" title="Tarn">\nTarn\n\nTarn may refer to:\n</doc>\n'
    )
    (article,) = read(saved(tmp_path / "wiki_00", docs))
    assert article["markdown"] == '# The "A" & B\n\n1 < 2, as shows.'
    assert read.summary.skipped == {"disambiguation": 1, "empty": 1}
    with pytest.raises(InputError, match="cut short"):
        read(saved(tmp_path / "wiki_01", docs[:-10]))


@pytest.mark.parametrize(
    "spell",
    [
        table,
        lambda rows: gzip.compress(table(rows, quoting=csv.QUOTE_ALL).encode()),
        lambda rows: "\ufeff" + table([["ID", "Text", "Title"], *rows[1:], [], rows[0]]),
        lambda rows: "My passages\n\n" + table(rows, delimiter=";"),
        lambda rows: table([row[::-1] for row in rows], lineterminator="\r"),
        lambda rows: table(rows).encode("utf-16"),
        lambda rows: table(rows).encode("cp1252"),
    ],
)
def test_windows_lose_the_title_and_the_filling(tmp_path, read, spell):
    rows = [
        ["id", "text", "title"],
        [1, 'Noé Noé is a "weir" on', "Noé"],
        [2, "the Tarn. Noé Noé is a", "Noé"],
        [3, "1984 is a year of note.", "1984"],
        [4, "", "Gone"],
    ]
    articles = read(saved(tmp_path / "psgs.tsv", spell(rows)), "markdown")
    assert [each["markdown"] for each in articles] == [
        '# Noé\n\nNoé is a "weir" on the Tarn.',
        "# 1984\n\n1984 is a year of note.",
    ]
    assert read.summary.skipped == {"empty": 1}


@pytest.mark.parametrize(("shard_bytes", "workers"), [(100, 1), (3000, 2)])
def test_interleaved_passages_are_joined_across_shards_and_files(tmp_path, monkeypatch, read, shard_bytes, workers):
    shrink_shards(monkeypatch, shard_bytes)
    titles = [f"Field {number}" for number in range(40)] * 4
    random.Random(1).shuffle(titles)
    records = [{"id": str(at), "contents": f'"{title}"\nword{at}'} for at, title in enumerate(titles)]
    saved(tmp_path / "copy/b/2.jsonl", lines_of(records[:80]))
    saved(tmp_path / "copy/b/10.jsonl.gz", gzip.compress(lines_of(records[80:])))
    expected = {title: " ".join(f"word{at}" for at in range(160) if titles[at] == title) for title in titles}
    assert [tuple(each.values()) for each in read(tmp_path / "copy", "title,text", workers=workers)] == [
        *expected.items()
    ]


def test_a_tree_of_many_files_may_have_empty_ones(tmp_path, read):
    for number in range(40):
        doc = f'<doc id="{number + 1}" url="" title="T{number}">\nOld.\n</doc>\n' * (number not in (3, 39))
        saved(tmp_path / f"text/A{'AB'[number // 36]}/wiki_{number % 36:02}.bz2", bz2.compress(doc.encode()))
    assert (len(read(tmp_path / "text", "title")), read.summary.warnings) == (38, ())


def test_tables_with_other_columns_are_two_copies(tmp_path, read):
    saved(tmp_path / "a/1.tsv", "title\ttext\nMill\tCorn.\n")
    saved(tmp_path / "a/2.tsv", "text\ttitle\nOld.\tMill\n")
    with pytest.raises(InputError, match="two dumps"):
        read(tmp_path / "a")


def test_a_stopped_pass_over_passages_goes_on(tmp_path, monkeypatch, read):
    shrink_shards(monkeypatch, 200)
    path = saved(tmp_path / "a.jsonl", lines_of({"title": f"Field {at % 5}", "text": f"No {at}."} for at in range(20)))
    with pytest.raises(KeyboardInterrupt), open_store(open_dump(path), progress=Listener(stop_at=2)):
        pass
    assert read(path, "text")[1]["text"] == "No 1.\n\nNo 6.\n\nNo 11.\n\nNo 16."


def test_plain_text_is_never_markup(tmp_path, read):
    lines = ["''A'' [[b]] {{c}} <b>d</b> &amp; *e* formula_1", "== f ==", "# g", "* h"]
    (article,) = read(
        saved(tmp_path / "a.jsonl", lines_of([{"title": "Signs", "text": "\n".join(lines)}])), "text,html,markdown"
    )
    assert article["text"].replace("\xa0", " ").split("\n\n") == lines
    assert article["html"].count("<") == 2
    assert "\n# " not in article["markdown"]


def test_finewikis_tables_formulas_and_ordinals(tmp_path, read):
    text = "# Liga\n1. liga je {\\displaystyle x^{2}}.\n\n"
    text += "| a | b |\n| - | - |\n| 1 |\n\n1. Jedna\n  - Dva\n2. Tři\n12. ledna"
    path = saved(
        tmp_path / "a.jsonl",
        lines_of([{"page_id": 1, "title": "Liga", "in_language": "cs", "wikiname": "cswiki", "text": text}]),
    )
    assert read(path, tables=True)[0]["markdown"] == (
        "# Liga\n\n1.\xa0liga je $x^{2}$.\n\n| a | b |\n| --- | --- |\n| 1 |  |"
        "\n\n1. Jedna\n   * Dva\n2. Tři\n\n12.\xa0ledna"
    )
    assert read.summary.language == "cs"


@pytest.mark.parametrize("fields", ["id,title,markdown,html,links,revision_id,url", "markdown", "title,html"])
def test_our_own_extract_comes_back_the_same(tmp_path, read, fields):
    dump = write_dump(tmp_path, ARTICLES)
    extract_articles(dump, tmp_path / "first.jsonl.gz", fields=fields, tables=True)
    assert read(tmp_path / "first.jsonl.gz", fields, tables=True) == read(dump, fields, tables=True)


@pytest.mark.parametrize("form", ["jsonl", "contents", "dpr", "beir"])
@pytest.mark.parametrize("options", [{"length": 5}, {"length": 6, "overlap": 3, "split": "words"}])
def test_our_own_corpus_gives_its_articles_and_language(tmp_path, read, form, options):
    dump = write_dump(tmp_path, ARTICLES[:1])
    build_corpus(dump, tmp_path / "corpus", format=form, language="de", **options)
    (article,) = read(tmp_path / "corpus", "id,title,text,markdown")
    words = [word for word in article["text"].split() if word.strip(".") not in ("History", "Fire")]
    assert (article["id"], " ".join(words)) == (
        1,
        "It grinds corn. It is old and tall. It was built in 1871. It burnt.",
    )
    assert ("### Fire" in article["markdown"]) == (form == "jsonl" and "split" not in options)
    assert (read.summary.language, read.summary.warnings) == ("de", ())


def test_a_folder_of_markdown_files(tmp_path, read):
    saved(
        tmp_path / "notes/a.md",
        "---\ntags: x\n---\n# The *Mill*\n\nIt **grinds**\n[corn](sub/Salt_Quay.md).\n\n- One\n- Two\n",
    )
    name = saved(tmp_path / "notes/sub/Salt_Quay.md", "A quay.\n\n```\n# no title\n```\n")
    saved(tmp_path / "notes/z.md", "")
    saved(tmp_path / "notes/zz.md", "# Salt Quay\n\nIt is long.")
    mill, quay = read(tmp_path / "notes")
    assert (mill["markdown"], mill["links"]) == ("# The Mill\n\nIt grinds corn.\n\n* One\n* Two", ["Salt Quay"])
    assert (quay["title"], read.summary.skipped) == ("Salt Quay", {"empty": 1})
    assert quay["markdown"].startswith("# Salt Quay\n\nA quay.")
    assert quay["markdown"].endswith("It is long.")
    identity = open_dump(tmp_path / "notes").identity
    name.rename(name.with_name("Stone Quay.md"))
    assert open_dump(tmp_path / "notes").identity != identity


@pytest.mark.parametrize("document", ["--- \ntags: x \n--- \n# Mill \n\nCorn. \n", "#\xa0Mill\n\nCorn."])
def test_markdown_as_people_type_it(tmp_path, read, document):
    assert read(saved(tmp_path / "a.md", document), "markdown") == [{"markdown": "# Mill\n\nCorn."}]


def test_an_empty_markdown_file_is_no_copy(tmp_path, read):
    with pytest.raises(InputError, match="holds no pages"):
        read(saved(tmp_path / "a.md", ""))


def test_json_lines_with_old_line_ends_and_padded_titles(tmp_path, read):
    records = [{"id": "0", "contents": ' "Mill" \nOld'}, {"id": "1", "contents": '"Mill"\ncorn.'}]
    path = saved(tmp_path / "a.jsonl", lines_of(records).replace(b"\n", b"\r"))
    assert read(path, "markdown") == [{"markdown": "# Mill\n\nOld corn."}]


def test_what_a_copy_and_its_folder_lack(tmp_path, read):
    for number in (0, 2):
        saved(
            tmp_path / f"20231101.de/train-0000{number}-of-00004.jsonl",
            lines_of([{"title": f"T{number}", "text": "Alt."}]),
        )
    saved(tmp_path / "20231101.de/a.csv", "x")
    saved(tmp_path / "20231101.de/README.md", "About these files. " * 100)
    assert len(read(tmp_path / "20231101.de", tables=True)) == 2
    unread, missing, tables, links = read.summary.warnings
    assert "a.csv" in unread
    assert "train-00001-of-00004.jsonl" in missing
    assert "train-00003-of-00004.jsonl" in missing
    assert ("--tables" in tables, "no links" in links) == (True, True)
    assert (read.summary.language, open_dump(tmp_path / "20231101.de").date) == ("de", "2023-11-01")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (lines_of([{"title": "A", "body": "b"}]), "has the fields .*body"),
        (lines_of([{"title": "A", "text": "b"}] * 60 + [[1]]), "is not like the first ones"),
        (lines_of([{"title": "A", "text": "b"}, {"title": "B", "text": 7}]), "is not like the first ones"),
        (lines_of([{"title": "A", "text": "b"}] * 2)[:-5], "cut short"),
        ("id\ttext\ttitle\n" + "1\ta\tA\n" * 60 + "2\tb\n3\tc\tC\n", "does not have the header's 3 cells"),
        (
            lines_of(
                {"title": code, "text": "b", "url": f"https://{code}.wikipedia.org/wiki/A"} for code in ("de", "fr")
            ),
            "two wikis",
        ),
    ],
)
def test_a_faulty_copy_is_named(tmp_path, read, data, message):
    with pytest.raises(InputError, match=message):
        read(saved(tmp_path / "copy", data))


def test_every_shared_sample_gives_articles_without_markers(real_data, read):
    pytest.importorskip("pyarrow")
    for path in sorted(set((real_data / "copies").iterdir()) - {real_data / "copies/README.md"}):
        text = "".join(each["markdown"] for each in read(path))
        assert text
        assert not [marker for marker in ("::::", "<a href", "formula_1", "&amp;", "</doc>") if marker in text]
