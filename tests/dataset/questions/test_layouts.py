import json
from dataclasses import replace

import pytest

from ambigqa_evidence.dataset.questions import read_questions, searchable
from ambigqa_evidence.errors import InputError, InputWarning, OptionError
from ambigqa_evidence.model import GoldPage

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "ignore:.*xor-tydi")

TEXT, WIKI = "When did Orlen Mill open?", "https://en.wikipedia.org/wiki/"
OPENED = "It opened in 1902."
MILL, QUOTED = GoldPage("Orlen Mill"), GoldPage("Orlen Mill", texts=(OPENED,))
FACT = GoldPage("Orlen Mill", (1,), (OPENED,))
BOTH = ("1902", "May 1902")
BASE = {"id": "7", "question": TEXT}
FACTS = {
    "supporting_facts": {"title": ["Orlen Mill"], "sent_id": [1]},
    "context": {"title": ["Quay", "Orlen Mill"], "sentences": [["A quay."], ["A mill.", f" {OPENED}"]]},
}
PAIRS = {
    "supporting_facts": [["Orlen Mill", 1]],
    "context": [["Quay", ["A quay."]], ["Orlen Mill", ["A mill.", OPENED]]],
}
PARAGRAPH = {"title": "Orlen Mill", "paragraph_text": OPENED, "is_supporting": True}
TYDI = {
    "question_text": TEXT,
    "example_id": 7,
    "language": "english",
    "document_title": "Orlen Mill",
    "document_plaintext": f"Café. {OPENED}",
}
FORMS = [
    ("HotpotQA", {"_id": "7", "question": TEXT, "answer": "1902", **PAIRS}, ("1902",), FACT),
    ("HotpotQA", {**BASE, "answer": "1902", **FACTS}, ("1902",), FACT),
    ("HotpotQA", {**BASE, "answer": "1902", **PAIRS, "context": []}, ("1902",), GoldPage("Orlen Mill", (1,))),
    (
        "2WikiMultihopQA",
        {**BASE, "answer": "1902", "evidences": "[]", **{key: json.dumps(value) for key, value in PAIRS.items()}},
        ("1902",),
        FACT,
    ),
    (
        "MuSiQue",
        {
            **BASE,
            "answer": "1902",
            "answer_aliases": ["May 1902"],
            "paragraphs": [{**PARAGRAPH, "title": "Quay", "is_supporting": False}, PARAGRAPH],
        },
        BOTH,
        QUOTED,
    ),
    (
        "KILT",
        {
            "id": "7",
            "input": TEXT,
            "output": [
                {"answer": "1902", "provenance": []},
                {"answer": "", "provenance": [{"wikipedia_id": "5", "title": "Orlen Mill"}]},
                {"answer": "May 1902"},
            ],
        },
        BOTH,
        GoldPage("Orlen Mill", page_id="5"),
    ),
    ("KILT", {"id": "7", "input": TEXT}, (), None),
    (
        "TriviaQA",
        {
            "Data": [
                {
                    "QuestionId": "7",
                    "Question": TEXT,
                    "Answer": {"Value": "1902", "Aliases": ["May 1902", "1902"]},
                    "EntityPages": [{"Title": "Orlen Mill"}],
                }
            ],
            "Version": 1.0,
        },
        BOTH,
        MILL,
    ),
    (
        "TriviaQA",
        {
            "question_id": "7",
            "question": TEXT,
            "answer": {"value": "<unk>", "aliases": []},
            "entity_pages": {"title": ["Orlen Mill"]},
        },
        (),
        MILL,
    ),
    ("PopQA", {**BASE, "possible_answers": '["1902", "May 1902"]', "s_wiki_title": "Orlen Mill"}, BOTH, MILL),
    ("PopQA", {**BASE, "answers": ["1902", "May 1902"], "s_wiki_title": "Orlen Mill"}, BOTH, MILL),
    (
        "FRAMES",
        {"Unnamed: 0": 7, "Prompt": TEXT, "Answer": "1902", "wiki_links": f"['{WIKI}Orlen_Mill#Past']"},
        ("1902",),
        MILL,
    ),
    (
        "SimpleQA",
        {
            "id": 7,
            "problem": TEXT,
            "answer": "1902",
            "metadata": str({"urls": [f"{WIKI}Orlen%20Mill", "https://example.org/wiki/Quay"]}),
        },
        ("1902",),
        MILL,
    ),
    ("FlashRAG", {**BASE, "golden_answers": list(BOTH), "metadata": FACTS}, BOTH, FACT),
    (
        "FlashRAG",
        {
            **BASE,
            "golden_answers": ["1902"],
            "metadata": {"question_decomposition": [{"support_paragraph": PARAGRAPH}]},
        },
        ("1902",),
        QUOTED,
    ),
    (
        "QAMPARI",
        {
            "qid": "7",
            "question_text": TEXT,
            "answer_list": [
                {
                    "answer_text": "1902",
                    "aliases": ["May 1902"],
                    "proof": [{"proof_text": OPENED, "found_in_url": f"{WIKI}Orlen_Mill"}],
                },
                {"answer_text": "1951", "proof": []},
            ],
        },
        (*BOTH, "1951"),
        QUOTED,
    ),
    ("QAMPARI (ALCE)", {**BASE, "answer": "1902, 1951", "answers": [["1902"], ["1951"]]}, ("1902", "1951"), None),
    (
        "ASQA",
        {
            "sample_id": "7",
            "question": TEXT,
            "answer": "Long.",
            "qa_pairs": [{"question": TEXT, "short_answers": ["1902"]}],
            "wikipages": {"0": {"title": "Orlen Mill"}},
        },
        ("1902",),
        None,
    ),
    (
        "TyDi QA",
        {
            **TYDI,
            "passage_answer_candidates": [{"plaintext_start_byte": 7, "plaintext_end_byte": 25}],
            "annotations": [
                {
                    "passage_answer": {"candidate_index": 0},
                    "yes_no_answer": "NONE",
                    "minimal_answer": {"plaintext_start_byte": 20, "plaintext_end_byte": 24},
                }
            ],
        },
        ("1902",),
        QUOTED,
    ),
    (
        "TyDi QA",
        {
            **TYDI,
            "passage_answer_candidates": {"plaintext_start_byte": [7], "plaintext_end_byte": [25]},
            "annotations": {
                "passage_answer_candidate_index": [-1, 0],
                "yes_no_answer": ["NONE", "YES"],
                "minimal_answers_start_byte": [-1, -1],
                "minimal_answers_end_byte": [-1, -1],
            },
        },
        ("yes",),
        QUOTED,
    ),
    (
        "SQuAD",
        {**BASE, "title": "Orlen Mill", "context": OPENED, "answers": {"text": ["1902"], "answer_start": [13]}},
        ("1902",),
        QUOTED,
    ),
    (
        "SQuAD",
        {
            "data": [
                {
                    "title": "Orlen Mill",
                    "paragraphs": [{"context": OPENED, "qas": [{**BASE, "answers": [{"text": "1902"}]}]}],
                }
            ]
        },
        ("1902",),
        QUOTED,
    ),
    (
        "MKQA",
        {
            "example_id": 7,
            "query": "x",
            "queries": {"de": "Wann?", "en": TEXT},
            "answers": {"de": [{"text": "Mai"}], "en": [{"text": "1902", "aliases": ["May 1902"]}, {"text": None}]},
        },
        BOTH,
        None,
    ),
    (
        "MIRACL",
        {
            "query_id": "7",
            "query": TEXT,
            "positive_passages": [{"title": "Orlen Mill", "text": OPENED}],
            "negative_passages": [{"title": "Quay", "text": "A quay."}],
        },
        (),
        QUOTED,
    ),
    (
        "NQ-open",
        {**BASE, "answer": "1902", "aliases": ["May 1902"], "gold_pages": ["Orlen Mill", "orlen_Mill"]},
        BOTH,
        MILL,
    ),
]


@pytest.fixture
def read(tmp_path):
    def read(*records, **options):
        text = records[0] if isinstance(records[0], str) else "\n".join(map(json.dumps, records))
        (tmp_path / "dev").write_text(text, "utf-8")
        return read_questions(tmp_path / "dev", **options)[0]

    return read


@pytest.mark.parametrize(("layout", "record", "aliases", "page"), FORMS, ids=[form[0] for form in FORMS])
def test_each_form_of_each_benchmark(read, layout, record, aliases, page):
    found = read(record, language="en")
    [question] = found.questions
    assert (found.layout, question.id, question.text, question.aliases) == (layout, "7", TEXT, aliases)
    assert question.gold_pages == ((page,) if page else ())
    assert question.is_multi == layout.startswith("QAMPARI")
    assert layout in found.description


def test_parquet_reads_as_json_does(read, tmp_path):
    parquet = pytest.importorskip("pyarrow.parquet")
    import pyarrow

    record, path = FORMS[1][1], tmp_path / "validation.parquet"
    parquet.write_table(pyarrow.Table.from_pylist([record]), path)
    [found] = read_questions(path)
    assert (found.name, found.questions) == ("validation", read(record).questions)
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(InputError, match=r"validation\.parquet: cut short"):
        read_questions(path)


@pytest.mark.parametrize(
    ("cell", "titles"),
    [
        (f"{WIKI}Caf%C3%A9_(mill)#:~:text=It", ["Café (mill)"]),
        ("en.m.wikipedia.org/wiki/AC/DC", ["AC/DC"]),
        (f"{WIKI}Orlen,_Vell, {WIKI}Quay, ", ["Orlen, Vell", "Quay"]),
        (f"{WIKI}Quay (NOT NEEDED) ", ["Quay"]),
        (f"{WIKI}Orlen Mill (band)", ["Orlen Mill (band)"]),
        ("https://en.wikipedia.org/w/index.php?title=Orlen+Mill&oldid=5", ["Orlen Mill"]),
        ("https://de.wikipedia.org/wiki/Kai", []),
        ("Orlen Mill|Quay", ["Orlen Mill", "Quay"]),
        ("100% (album)", ["100% (album)"]),
        (f"{WIKI}Salt Road (1995)", ["Salt Road (1995)"]),
        (f"{WIKI}Salt Road (UK)", ["Salt Road (UK)"]),
        (f"{WIKI}Who_Milled_It?", ["Who Milled It?"]),
        (f"{WIKI}Who_Milled_It?_(novel)?oldid=7", ["Who Milled It? (novel)"]),
        (f"{WIKI}Miller%2527s_Road", ["Miller's Road"]),
    ],
)
def test_addresses_become_titles(read, cell, titles):
    found = read({**BASE, "gold_pages": [cell]}, language="en")
    assert [page.title for page in found.questions[0].gold_pages] == titles
    assert sum(found.left_out.values()) == (not titles)


def test_a_link_that_pandas_left_empty_is_no_page(read):
    record = {"Prompt": TEXT, "Answer": "A", "wikipedia_link_1": f"{WIKI}X", "wikipedia_link_2": float("nan")}
    assert read(record).questions[0].gold_pages == (GoldPage("X"),)


@pytest.mark.parametrize(("answer", "strings"), [("SUPPORTS", ()), ("REFUTES", ()), ("Supports", ("Supports",))])
def test_a_verdict_on_a_claim_is_no_string_to_find(read, answer, strings):
    record = {"id": "1", "input": TEXT, "output": [{"answer": answer, "provenance": [{"title": "X"}]}]}
    assert searchable(replace(read(record).questions[0], gold_pages=(GoldPage("Quay"),))).aliases == strings


def test_a_benchmark_as_a_table_keeps_its_answers_whole(read):
    [question] = read(
        f"\tPrompt\tAnswer\twikipedia_link_1\twikipedia_link_11+\n7\t{TEXT}\tA | B\t{WIKI}X\t{WIKI}Y\n"
    ).questions
    assert (question.id, question.aliases, question.gold_pages) == ("7", ("A | B",), (GoldPage("X"), GoldPage("Y")))


def test_topics_have_no_header_no_quoting_and_no_answers(read):
    found = read('81#0\t"Salt Road" is what?\n\n20\tWho?\n')
    assert [(each.id, each.text, each.annotations) for each in found.questions] == [
        ("81#0", '"Salt Road" is what?', ()),
        ("20", "Who?", ()),
    ]
    assert read('"20"\t"Is ""Salt"" a song?"\n').questions[0].text == 'Is "Salt" a song?'
    assert read("20\tWho?\t\t\n").questions[0].text == "Who?"
    with pytest.raises(InputError, match="qrels"):
        read("0\tQ0\t46#4\t1\n")


def test_a_question_that_triviaqa_repeats_gets_the_pages_of_both(read):
    found = read(
        *({**BASE, "answer": {"value": "1902"}, "entity_pages": {"title": titles}} for titles in ([], ["Orlen Mill"]))
    )
    assert ([each.gold_pages for each in found.questions], sum(found.left_out.values())) == ([(MILL,)], 1)


def test_a_multilingual_file_gives_the_questions_in_the_language(read):
    records = [{"id": code, "question": TEXT, "answers": ["1902"], "lang": code} for code in ("fi", "ja")]
    assert [each.id for each in read(*records, language="ja").questions] == ["ja"]
    assert len(read(*records).questions) == 2
    with pytest.warns(InputWarning, match="all are kept"):
        assert len(read(*records, language="en").questions) == 2
    with pytest.raises(InputError, match="no question is in 'de', only in fi, ja"):
        read(*records, language="de")


def test_mkqa_is_read_in_the_language(read):
    record = {
        "example_id": 7,
        "queries": {"zh_cn": "何时", "en": TEXT},
        "answers": {"zh_cn": {"text": ["五月"]}, "en": []},
    }
    [question] = read(record, language="zh").questions
    assert (question.text, question.aliases) == ("何时", ("五月",))
    with pytest.raises(InputError, match="no question in 'fi', only in en, zh_cn"):
        read(record, language="fi")


OWN = {
    "key": 7,
    "ask": {"text": TEXT},
    "gold": {"wiki": [f"{WIKI}Orlen_Mill"], "said": [{"as": "1902"}, {"as": "May 1902"}]},
}
PATHS = {"id": "key", "question": "ask.text", "answers": "gold.said.as", "pages": "gold.wiki"}


@pytest.mark.parametrize(
    ("document", "fields"),
    [
        (OWN, PATHS),
        ([OWN], PATHS | {"answers": "gold.said[].as", "pages": "gold.wiki[0]"}),
        ({"items": [OWN]}, PATHS),
        ({"version": "1", "tags": ["mills"], "rows": [OWN]}, PATHS),
        (
            f"Nr;Frage;Lösung;gold.wiki\n7;{TEXT};1902|May 1902;Orlen Mill\n",
            {"id": "Nr", "question": "Frage", "answers": "Lösung", "pages": "gold.wiki"},
        ),
        (
            f"id,question,answer,Meta Data\n7,{TEXT},1902|May 1902,{{'wiki': 'Orlen Mill'}}\n",
            {"pages": "Meta Data.wiki"},
        ),
    ],
)
def test_fields_name_the_parts_of_any_layout(read, document, fields):
    [question] = read(document, fields=fields).questions
    assert (question.id, question.text, question.aliases, question.gold_pages) == ("7", TEXT, BOTH, (MILL,))
    assert not question.is_multi


def test_a_field_replaces_only_that_part_of_a_known_layout(read):
    found = read({**FORMS[9][1], "o_wiki_title": "Quay"}, fields={"pages": "o_wiki_title"})
    assert (found.layout, found.questions[0].aliases, found.questions[0].gold_pages) == (
        "PopQA",
        BOTH,
        (GoldPage("Quay"),),
    )


@pytest.mark.parametrize("document", [[OWN], OWN, {"key": "7", "ask": TEXT}, f"key,ask\n7,{TEXT}\n"])
def test_an_unknown_layout_lists_its_fields_and_shows_the_option(read, document):
    with pytest.raises(InputError, match=r"'key', 'ask'.*--field question="):
        read(document)


def test_the_error_lists_all_the_columns_of_a_table(read):
    with pytest.raises(InputError, match=r"\('id', 'ask', 'answer_text'\)"):
        read(f"id,ask,answer text\n7,{TEXT},1902\n")


def test_wrong_fields_are_refused(read):
    with pytest.raises(InputError, match=r"'gold\.wiki'.*correct --field pages=gold\.wikki"):
        read(OWN, fields=PATHS | {"pages": "gold.wikki"})
    with pytest.raises(OptionError, match="id, question, answers, pages"):
        read(OWN, fields={"page": "gold.wiki"})


def test_an_unread_field_that_may_hold_answers_is_named(read):
    with pytest.warns(InputWarning, match="not read: 'other_answers'"):
        read({**BASE, "answer": "1902", "other_answers": ["1951"]})


def test_the_real_samples(real_data):
    expected = {
        "2wikimultihopqa.json": ("2WikiMultihopQA", 40, 40, 40),
        "asqa.json": ("ASQA", 40, 40, 0),
        "flashrag-hotpotqa.jsonl": ("FlashRAG", 1, 1, 1),
        "frames.tsv": ("FRAMES", 50, 50, 50),
        "hotpotqa.json": ("HotpotQA", 45, 45, 45),
        "kilt-nq.jsonl": ("KILT", 50, 50, 50),
        "miracl-de-topics.tsv": ("MIRACL topics", 40, 0, 0),
        "mkqa.jsonl.gz": ("MKQA", 6, 3, 0),
        "musique.jsonl": ("MuSiQue", 28, 28, 28),
        "popqa.tsv": ("PopQA", 50, 50, 50),
        "qampari-alce.json": ("QAMPARI (ALCE)", 40, 40, 0),
        "simpleqa.csv": ("SimpleQA", 50, 50, 46),
        "triviaqa-web.json": ("TriviaQA", 5, 5, 2),
        "tydiqa.jsonl.gz": ("TyDi QA", 1, 1, 1),
        "xor-tydi-full.jsonl": ("XOR-TyDi", 42, 42, 0),
    }
    for name, figures in expected.items():
        [found] = read_questions(real_data / "benchmarks" / name, language="en")
        answered = sum(bool(each.annotations) for each in found.questions)
        with_pages = sum(bool(each.gold_pages) for each in found.questions)
        assert (found.layout, len(found.questions), answered, with_pages) == figures


@pytest.mark.parametrize(
    "extra", [{"input": "Read this."}, {"problem": "dates"}, {"supporting_facts": [OPENED]}, {"language": "English"}]
)
def test_a_field_that_a_benchmark_has_too_does_not_make_its_layout(read, extra):
    found = read({**BASE, "answer": "1902", **extra}, language="en")
    assert (found.layout, found.questions[0].text, found.questions[0].aliases) == ("NQ-open", TEXT, ("1902",))


def test_a_language_may_be_given_by_its_name(read):
    records = [{"id": name, "question": TEXT, "language": name} for name in ("German", "Bengali", "pt-BR")]
    assert [[each.id for each in read(*records, language=code).questions] for code in ("de", "bn", "pt")] == [
        ["German"],
        ["Bengali"],
        ["pt-BR"],
    ]
