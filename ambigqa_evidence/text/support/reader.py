"""How far an extractive reader prefers the answer's own span to any other, and to giving none."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ambigqa_evidence.text.networks import Network, load_config, load_network, tokenizable
from ambigqa_evidence.text.support.places import Place

DEFAULT_READER = "deepset/tinyroberta-squad2"
LONGEST_SPAN = 30  # tokens
WIDEST_MARGIN = 10.0


@lru_cache(maxsize=2)
def load_reader(name: str) -> Network:
    return load_network(name, load_config(name), "AutoModelForQuestionAnswering")


def margins(places: Sequence[Place], name: str) -> list[float]:
    """The log-odds of the spans that overlap the answer, against no answer or all other spans, whichever is less."""
    network = load_reader(name)
    excerpts = [tokenizable(place.excerpt) for place in places]
    inputs = [
        network.tokenizer(
            tokenizable(place.question),
            excerpt,
            truncation=True,
            max_length=network.window,
            return_offsets_mapping=True,
        )
        for place, excerpt in zip(places, excerpts, strict=True)
    ]
    offsets = [np.array(encoded.pop("offset_mapping")) for encoded in inputs]
    found = [0.0] * len(places)
    for batch, output in network.run(inputs):
        for at, starts, ends in zip(batch, output.start_logits.cpu(), output.end_logits.cpu(), strict=True):
            (tokens,) = np.nonzero([part == 1 for part in inputs[at].sequence_ids()])  # those of the excerpt
            in_answer = _in_answer(offsets[at][tokens], places[at].answer, excerpts[at])
            if in_answer.any():  # otherwise it lies beyond the model's window, and the reader has no say
                found[at] = _margin(starts.numpy(), ends.numpy(), tokens, in_answer)
    return found


def _in_answer(offsets: NDArray[np.intp], answer: str, excerpt: str) -> NDArray[np.bool_]:
    """Which tokens are part of the answer. Its repeats nearby count too, since a reader splits its vote among them."""
    words = r"\s+".join(map(re.escape, tokenizable(answer).split()))
    repeats = list(re.finditer(rf"(?<!\w){words}(?!\w)", excerpt, re.IGNORECASE)) or re.finditer(words, excerpt)
    inside = np.zeros(len(offsets), np.bool_)
    for repeat in repeats:
        inside |= (offsets[:, 0] < repeat.end()) & (offsets[:, 1] > repeat.start())
    return inside


def _margin(starts: NDArray[Any], ends: NDArray[Any], tokens: NDArray[np.intp], in_answer: NDArray[np.bool_]) -> float:
    first, last = np.triu_indices(len(tokens))
    first, last = first[last - first < LONGEST_SPAN], last[last - first < LONGEST_SPAN]
    scores = starts[tokens[first]] + ends[tokens[last]]
    before = np.concatenate(([0], in_answer.cumsum()))  # how many of the answer's tokens precede each token
    overlaps = before[last + 1] > before[first]
    # A reader that was trained on SQuAD 2.0 points to the first token to give no answer.
    rival = max(starts[0] + ends[0], np.logaddexp.reduce(scores[~overlaps]))
    return float(np.clip(np.logaddexp.reduce(scores[overlaps]) - rival, -WIDEST_MARGIN, WIDEST_MARGIN))
