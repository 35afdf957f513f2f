"""A cross-encoder's score for the text around an answer."""

from collections.abc import Sequence
from functools import lru_cache

from ambigqa_evidence.errors import InputError
from ambigqa_evidence.text.networks import Network, load_config, load_network, tokenizable
from ambigqa_evidence.text.support.places import Place

DEFAULT_MODEL = "cross-encoder/ms-marco-MiniLM-L6-v2"


@lru_cache(maxsize=2)
def load_reranker(name: str) -> Network:
    config = load_config(name)
    if config.num_labels > 2:
        raise InputError(f"{name}: this model gives no single score for a pair; choose a reranker, as {DEFAULT_MODEL}")
    return load_network(name, config, "AutoModelForSequenceClassification")


def relevance(places: Sequence[Place], name: str) -> list[float]:
    """The model's logit for each place."""
    network = load_reranker(name)
    pairs = [(tokenizable(place.question), tokenizable(place.excerpt)) for place in places]
    distinct = list(dict.fromkeys(pairs))
    inputs = [network.tokenizer(*pair, truncation=True, max_length=network.window) for pair in distinct]
    logits = {}
    for batch, output in network.run(inputs):
        for position, (*irrelevant, relevant) in zip(batch, output.logits.tolist(), strict=True):
            logits[distinct[position]] = relevant - sum(irrelevant)  # some rerankers have a label for each
    return [logits[pair] for pair in pairs]
