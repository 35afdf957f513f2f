"""Wikis in other languages, and their own templates."""

import json

import pytest

from ambigqa_evidence import build_evidence, measure_evidence, read_provenance
from tests.dumps import dump_xml, page
from tests.questions import question, write_questions

# A question, its answer, and the title and text of the article that holds it and of one that does not.
CASES = {
    "zh": (
        "塔恩磨坊是谁建造的？",
        "李明",
        "塔恩磨坊",
        "塔恩磨坊由李明于1871年建造。",
        "渡船",
        "渡船是每天开往对岸的船。",
    ),
    "ja": ("タルン水車を建てたのは誰？", "山田", "タルン水車", "この水車は山田が建てた。", "渡し船", "船は毎日出る。"),
    "th": ("ใครสร้างโรงสีทาร์น", "สมชาย", "โรงสีทาร์น", "โรงสีนี้สร้างโดยสมชายเมื่อนานมาแล้ว", "เรือ", "เรือออกทุกวัน"),
    "ko": ("방앗간은 누가 지었나?", "김철수", "타른", "이 방앗간을 김철수가 지었다.", "나룻배", "배는 매일 떠난다."),
    "ar": ("من بنى طاحونة تارن؟", "سالم", "معلم", "بنى سالم الطاحونة.", "عبارة", "تبحر كل يوم."),
    "de": ("Wer baute die Mühlen?", "Ivo Brandt", "Tarn", "Ivo Brandt schuf eine Mühle.", "Fähre", "Sie fährt oft."),
}


def build(folder, code, pages, record, **options):
    dump = folder / "wiki.xml"
    dump.write_text(dump_xml(pages).replace('xml:lang="en"', f'xml:lang="{code}"'), encoding="utf-8")
    (result,) = build_evidence(dump, write_questions(folder / "dev.json", [record]), folder / "out", **options)
    return result, json.loads(result.manifest.read_bytes())


@pytest.mark.parametrize("code", CASES)
def test_search_finds_the_article_and_its_answer(tmp_path, code):
    pytest.importorskip("tantivy")
    text, answer, title, body, *other = CASES[code]
    record = {"question": text, "answer": [answer]}
    result, manifest = build(tmp_path, code, [page(*other), page(title, body)], record, search=True, depth=1)
    (provenance,) = read_provenance(result.provenance)
    assert (provenance.articles[0].title, provenance.articles[0].role) == (title, "positive")
    assert (manifest["settings"]["language"], manifest["settings"]["expand"]) == (code, "lua")
    assert f"|language:{code}|expand:lua|" in manifest["signature"]
    measured = measure_evidence(result.evidence)
    assert (measured.coverage, measured.mean_words) == (100, result.statistics.mean_words)


def test_each_language_and_expansion_has_a_search_index_of_its_own(tmp_path):
    pytest.importorskip("tantivy")
    text, answer, _, body, *_ = CASES["zh"]
    pages = [page("A", "{{Body}}"), page("Template:Body", body, namespace=10)]
    record = {"question": text, "answer": [answer]}
    options = [{}, {"language": "zh", "expand": "builtin"}, {"expand": "templates"}, {"language": "zh"}]
    found = [build(tmp_path, "en", pages, record, search=True, **each)[0].statistics.coverage for each in options]
    assert found == [0, 0, 0, 100]


def test_the_dump_s_language_picks_a_multilingual_question(tmp_path):
    record = {
        "example_id": 1,
        "query": "who built it",
        "queries": {"en": "who built it", "de": "Wer baute sie?"},
        "answers": {"en": [{"type": "entity", "text": "the miller"}], "de": [{"type": "entity", "text": "Müller"}]},
    }
    run = tmp_path / "run.txt"
    run.write_text("1 Q0 Tarn 1 1 mine\n")
    result, _ = build(tmp_path, "de", [page("Tarn", "Ein Müller baute sie.")], record, run=run)
    assert (json.loads(result.evidence.read_bytes())[0]["question"], result.statistics.coverage) == (
        "Wer baute sie?",
        100,
    )


def test_calls_that_need_a_module_are_counted(tmp_path):
    pages = [
        page("Tarn", "{{Erbauer}} baute sie {{#invoke:Datum|jahr}}."),
        page("Template:Erbauer", "Ivo Brandt", namespace=10),
    ]
    result, manifest = build(tmp_path, "de", pages, question(clicked=["Tarn"]), expand="templates")
    assert (result.statistics.coverage, manifest["template_gaps"]) == (100, {"needs a module": 1})
    assert "--expand lua" in result.warnings[-1]
