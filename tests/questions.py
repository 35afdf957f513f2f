"""Small files of questions, and a build on them whose outputs are read back."""

import json
from dataclasses import dataclass

from ambigqa_evidence.builder import BuildResult, build_evidence
from tests.dumps import write_dump


def question(answers=("Ivo Brandt",), clicked=(), seen=(), id="1", text="Who built the mill?"):
    """A record in AmbigNQ's layout. A seen result is a title, or a title and its snippet."""
    results = [(result, "") if isinstance(result, str) else result for result in seen]
    pairs = [{"question": f"{text} ({number})", "answer": [answer]} for number, answer in enumerate(answers)]
    return {
        "id": id,
        "question": text,
        "annotations": [{"type": "multipleQAs", "qaPairs": pairs}],
        "viewed_doc_titles": list(clicked),
        "used_queries": [{"query": text, "results": [{"title": title, "snippet": words} for title, words in results]}],
    }


def write_questions(path, records):
    path.write_text(json.dumps(records))
    return path


@dataclass
class Built:
    result: BuildResult
    evidence: list
    provenance: list
    manifest: dict

    @property
    def titles(self):
        """Of the first question's articles."""
        return [article.partition("\n")[0].removeprefix("# ") for article in self.evidence[0]["articles_plain_text"]]

    @property
    def roles(self):
        first = self.provenance[0]
        return {each["title"]: each["role"] for each in first["articles"] + first["other_candidates"]}

    @property
    def skipped(self):
        return {each["title"]: each["reason"] for each in self.provenance[0]["skipped"]}

    @property
    def misses(self):
        return [(each["cause"], each["title"]) for each in self.provenance[0]["misses"]]


def build(folder, pages, *records, packaging="multistream", **options):
    questions = write_questions(folder / "dev.json", records)
    (result,) = build_evidence(write_dump(folder, pages, packaging), questions, folder / "out", **options)
    lines = result.provenance.read_bytes().splitlines() if result.provenance else []
    evidence, manifest = (json.loads(path.read_bytes()) for path in (result.evidence, result.manifest))
    return Built(result, evidence, [json.loads(line) for line in lines], manifest)
