"""Fit the judges of support to labelled matches, and print their scores, cross-validated by question.

    python scripts/reproduce/support_weights.py support.jsonl -o ambigqa_evidence/text/support/data/weights.json

Each line has `id` (the question's), `question`, `answer`, `title`, `section`, `passage`, `start` and `label`.
"""

import argparse
import json
from pathlib import Path

import numpy as np

from ambigqa_evidence import Claim
from ambigqa_evidence.text.support.claims import places_of
from ambigqa_evidence.text.support.features import features_of
from ambigqa_evidence.text.support.judges import INPUTS
from ambigqa_evidence.text.support.reranker import DEFAULT_MODEL, relevance

FOLDS = 5
SHUFFLES = 10
RIDGE = 3.0  # on standardised inputs
# A quarter of the labels are positive, so unweighted recall at 0.5 is low. The words judge gains no F1 from a weight,
# and would pass more coincidences.
POSITIVE_WEIGHTS = {"words": 1.0, "model": 1.5}
# Not fitted. Gold answers are always of the right kind. A heading should lose a close contest with a sentence, which
# is of more use to a reader. And the right title must not be enough, as it would be for a short question.
SET_WEIGHTS = {"wrong_kind": -6.0, "in_heading": -0.3, "title_only": -1.0}


def fit(rows: np.ndarray, labels: np.ndarray, judge: str) -> np.ndarray:
    """The bias and the weights of a logistic regression, by Newton's method."""
    names = INPUTS[: rows.shape[1]]
    free = np.array([True, *(name not in SET_WEIGHTS for name in names)])
    weights = np.array([0.0, *(SET_WEIGHTS.get(name, 0.0) for name in names)])
    inputs = np.column_stack([np.ones(len(rows)), rows])
    penalty = np.diag(RIDGE * inputs.var(axis=0)[free])
    importance = np.where(labels, POSITIVE_WEIGHTS[judge], 1.0)
    for _ in range(12):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        gradient = inputs[:, free].T @ (importance * (chances - labels)) + penalty @ weights[free]
        curvature = (inputs[:, free].T * (importance * chances * (1 - chances))) @ inputs[:, free] + penalty
        weights[free] -= np.linalg.solve(curvature, gradient)
    return weights


def held_out_logits(rows: np.ndarray, labels: np.ndarray, questions: np.ndarray, judge: str, seed: int) -> np.ndarray:
    folds = np.random.default_rng(seed).permutation(questions.max() + 1)[questions] % FOLDS
    logits = np.zeros(len(rows))
    for fold in range(FOLDS):
        bias, *weights = fit(rows[folds != fold], labels[folds != fold], judge)
        logits[folds == fold] = bias + rows[folds == fold] @ weights
    return logits


def scores(logits: np.ndarray, labels: np.ndarray) -> list[float]:
    """AUC, then precision, recall and F1 at a support of 0.5."""
    margins = logits[labels][:, None] - logits[~labels]
    accepted = logits >= 0
    right = (accepted & labels).sum()
    auc = (np.sign(margins).mean() + 1) / 2
    return [auc, right / accepted.sum(), right / labels.sum(), 2 * right / (accepted.sum() + labels.sum())]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("matches", type=Path)
    parser.add_argument("--judge", action="append", choices=POSITIVE_WEIGHTS, help="repeatable; by default, all")
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("-o", "--output", type=Path, help="write the weights here")
    options = parser.parse_args()

    records = [json.loads(line) for line in options.matches.read_text("utf-8").splitlines()]
    claims = (Claim(**{field: record[field] for field in Claim.__dataclass_fields__}) for record in records)
    places = [place for claim in claims for place in places_of(claim, "en")]
    labels = np.array([record["label"] == "supports" for record in records])
    _, questions = np.unique([record["id"] for record in records], return_inverse=True)

    fitted = {}
    print("judge  AUC    precision, recall and F1 at 0.5")
    for judge in options.judge or POSITIVE_WEIGHTS:
        rows = np.array([features_of(place) for place in places], dtype=float)
        if judge == "model":
            rows = np.column_stack([rows, relevance(places, options.model)])
        runs = [scores(held_out_logits(rows, labels, questions, judge, seed), labels) for seed in range(SHUFFLES)]
        print(judge, *(f"{value:.3f}" for value in np.mean(runs, axis=0)), sep="  ")
        fitted[judge] = dict(zip(("bias", *INPUTS), fit(rows, labels, judge).round(3).tolist(), strict=False))
    if options.output:
        options.output.write_text(json.dumps(fitted, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main()
