"""Compare `evaluate`'s scores with those of each benchmark's own script, question by question.

    python scripts/reproduce/benchmark_scores.py CLONES $DATA/benchmarks

CLONES holds clones of facebookresearch/KILT, hotpotqa/hotpot, StonyBrookNLP/musique, mandarjoshi90/triviaqa,
RUC-NLPIR/FlashRAG, AlexTMallen/adaptive-retrieval and apple/ml-mkqa. Only their scoring code is run, so their own
dependencies are not needed. The predictions are seeded corruptions of the gold answers and pages.
"""

import argparse
import ast
import csv
import gzip
import json
import random
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from ambigqa_evidence import evaluate_predictions
from ambigqa_evidence.dataset.questions import read_questions

ROUNDS = 20
Scorer = Callable[[str], dict[str, float]]  # the official scores of a prediction for one question
Check = tuple[str, str | None, list[Scorer]]  # a file, its language, and a scorer for each question with answers


def load(*paths: Path) -> Any:
    """The functions, classes and constants of some files, with only the standard library's imports."""
    names: dict[str, Any] = {}
    for node in (node for path in paths for node in ast.parse(path.read_text("utf-8")).body):
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = node.module if isinstance(node, ast.ImportFrom) else node.names[0].name
            if module not in sys.stdlib_module_names:
                continue
        elif not isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Assign) or "Metric)" in ast.unparse(node)[:40]:
            continue
        exec(compile(ast.Module([node], []), "official", "exec"), names)
    return SimpleNamespace(**names)


def find_node(path: Path, start: str) -> Any:
    """A method or a loop, from within code that cannot be run whole."""
    nodes = (
        node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.FunctionDef | ast.For)
    )
    return compile(
        ast.Module([next(node for node in nodes if ast.unparse(node).startswith(start))], []), "official", "exec"
    )


def records(path: Path) -> list[Any]:
    text = (gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()).decode()
    return [json.loads(line) for line in text.split("\n") if line] if ".jsonl" in path.name else json.loads(text)


def best(aliases: Sequence[str], exact: Callable[[str, str], Any], f1: Callable[[str, str], Any]) -> Scorer:
    return lambda said: {
        "exact_match": max(exact(said, alias) for alias in aliases),
        "token_f1": max(f1(said, alias) for alias in aliases),
    }


def answer_checks(clones: Path, data: Path) -> Iterator[Check]:
    kilt = load(clones / "KILT/kilt/eval_downstream.py")
    for name in ("kilt-nq.jsonl", "kilt-triviaqa.jsonl", "kilt-hotpotqa.jsonl"):
        golds = map(kilt.get_gold_answers, records(data / name))
        yield name, None, [best(gold, kilt._exact_match_score, kilt._f1_score) for gold in golds]
    hotpot = load(clones / "hotpot/hotpot_evaluate_v1.py")
    golds = ([record["answer"]] for record in records(data / "hotpotqa.json"))
    yield (
        "hotpotqa.json",
        None,
        [best(gold, hotpot.exact_match_score, lambda *pair: hotpot.f1_score(*pair)[0]) for gold in golds],
    )
    musique = load(clones / "musique/metrics/answer.py")
    golds = ([record["answer"], *record["answer_aliases"]] for record in records(data / "musique.jsonl"))
    yield "musique.jsonl", None, [best(gold, musique.compute_exact, musique.compute_f1) for gold in golds]
    trivia = load(clones / "triviaqa/evaluation/triviaqa_evaluation.py")
    for name in ("triviaqa-wikipedia.json", "triviaqa-web.json"):
        golds = (
            trivia.get_ground_truths(record["Answer"]) for record in json.loads((data / name).read_bytes())["Data"]
        )
        yield name, None, [best(gold, trivia.exact_match_score, trivia.f1_score) for gold in golds]
    mkqa = load(clones / "ml-mkqa/mkqa_eval_util.py")
    rows = records(data / "mkqa.jsonl.gz")
    for language in rows[0]["queries"]:
        spelt = (
            [text for each in row["answers"][language] for text in (each["text"], *each.get("aliases", ())) if text]
            for row in rows
        )
        metrics = [
            lambda said, alias, metric=metric, code=language: metric(said, alias, code)
            for metric in (mkqa.calculate_em, mkqa.calculate_f1)
        ]
        yield "mkqa.jsonl.gz", language, [best(gold, *metrics) for gold in spelt if gold]


def accuracy_checks(clones: Path, data: Path) -> Iterator[Check]:
    flashrag = vars(load(clones / "FlashRAG/flashrag/evaluator/utils.py"))
    exec(find_node(clones / "FlashRAG/flashrag/evaluator/metrics.py", "def calculate_sub_em"), flashrag)
    loop = find_node(clones / "adaptive-retrieval/run_model.py", "for pa in possible_answers")

    def by_flashrag(aliases: Sequence[str]) -> Scorer:
        return lambda said: {
            "answer_in_prediction": flashrag["calculate_sub_em"](SimpleNamespace(is_regex=False), said, aliases)
        }

    def by_popqa(aliases: Sequence[str]) -> Scorer:
        def score(said: str) -> dict[str, float]:
            names: dict[str, Any] = {"possible_answers": aliases, "pred": said, "is_correct": False}
            exec(loop, {"response": "", "args": SimpleNamespace(eval_method="vanilla")}, names)
            return {"answer_in_prediction": names["is_correct"]}

        return score

    yield "flashrag-nq.jsonl", None, [by_flashrag(row["golden_answers"]) for row in records(data / "flashrag-nq.jsonl")]
    rows = csv.DictReader((data / "popqa.tsv").read_text("utf-8").split("\n"), delimiter="\t")
    yield "popqa.tsv", None, [by_popqa(json.loads(row["possible_answers"])) for row in rows]


def corrupted(alias: str, question: str, draw: random.Random) -> str:
    forms = [alias, alias.upper(), alias.lower(), f"The {alias}.", f"It is {alias}, I think", alias.replace(" ", "-")]
    return draw.choice(
        [*forms, alias[:-1] or "x", f"{alias}’s", f"{question} {alias}", question, "yes", "no", f"{alias} no"]
    )


def answer_differences(path: Path, language: str | None, scorers: Sequence[Scorer]) -> Iterator[float]:
    questions = [each for each in read_questions(path, language=language)[0].questions if each.annotations]
    for seed in range(ROUNDS):
        draw = random.Random(seed)
        said = {each.id: corrupted(draw.choice(each.aliases), each.text, draw) for each in questions}
        for ours, scorer in zip(evaluate_predictions(path, said, language=language).per_question, scorers, strict=True):
            yield from (abs(getattr(ours, name) - score) for name, score in scorer(said[ours.id]).items())


def page_differences(clones: Path, path: Path) -> Iterator[float]:
    kilt, golds = load(clones / "KILT/kilt/eval_retrieval.py"), records(path)
    for seed in range(ROUNDS):
        draw, guesses = random.Random(seed), []
        for gold in golds:
            sources = [source for output in gold["output"] for source in output.get("provenance", ())]
            pages = [{"wikipedia_id": each["wikipedia_id"], "title": each["title"]} for each in sources]
            pages += [{"wikipedia_id": str(number), "title": f"Page {number}"} for number in range(2)]
            guesses.append({"id": gold["id"], "output": [{"answer": "x", "provenance": draw.choices(pages, k=5)}]})
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "guess.jsonl").write_text("\n".join(map(json.dumps, guesses)))
            scores = evaluate_predictions(path, Path(folder, "guess.jsonl")).per_question
        for ours, guess, gold in zip(scores, guesses, golds, strict=True):
            yield abs(ours.r_precision - kilt.rprecision(guess, gold, ["wikipedia_id"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clones", type=Path)
    parser.add_argument("data", type=Path)
    clones, data = vars(parser.parse_args()).values()
    warnings.simplefilter("ignore")  # about escapes in the official scripts
    differences: dict[str, list[float]] = {}
    for name, language, scorers in (*answer_checks(clones, data), *accuracy_checks(clones, data)):
        differences.setdefault(name, []).extend(answer_differences(data / name, language, scorers))
    for path in sorted(data.glob("kilt-*.jsonl")):
        differences[f"{path.name}, R-precision"] = list(page_differences(clones, path))
    for name, gaps in differences.items():
        print(f"{name}: {sum(gap > 1e-9 for gap in gaps)} of {len(gaps):,} scores differ")
    print(f"{sum(map(len, differences.values())):,} scores in all")
    sys.exit(any(gap > 1e-9 for gaps in differences.values() for gap in gaps))


if __name__ == "__main__":
    main()
