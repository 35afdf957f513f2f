"""Semantic metrics over many pairs, with each text passing once through each model."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from ambigqa_evidence.metrics.compound import Measure
from ambigqa_evidence.metrics.encoder import Encoder, Encoding, load_encoder
from ambigqa_evidence.metrics.models import Models
from ambigqa_evidence.metrics.semantic import SEMANTIC_METRICS, SemanticMetric
from ambigqa_evidence.runtime import Progress
from ambigqa_evidence.text.networks import tokenizable

TextPair = tuple[str, str]  # candidate and reference
Measures = dict[str, dict[TextPair, Measure]]  # by metric

PAIRS_AT_ONCE = 128


def measure_semantic(names: Collection[str], pairs: Iterable[TextPair], models: Models, progress: Progress) -> Measures:
    by_model: dict[str, dict[str, SemanticMetric]] = defaultdict(dict)
    for name in names:
        metric = SEMANTIC_METRICS[name]
        by_model[models.sentences if metric.of_sentences else models.tokens][name] = metric
    # Every model is loaded first, so that a wrong name stops the run before the slow part.
    encoders = {
        model: load_encoder(
            model,
            None if all(metric.of_sentences for metric in metrics.values()) else models.layer,
            for_sentences=any(metric.of_sentences for metric in metrics.values()),
        )
        for model, metrics in by_model.items()
    }
    # In this order texts of like length share a batch, and a reference's vectors can soon be dropped.
    ordered = sorted(set(pairs), key=lambda pair: (len(pair[1]), pair[1], pair[0]))
    measures: Measures = {}
    for model, metrics in by_model.items():
        measures |= _measure_with(encoders[model], model, metrics, ordered, progress)
    return measures


def _measure_with(
    encoder: Encoder, model: str, metrics: Mapping[str, SemanticMetric], pairs: Sequence[TextPair], progress: Progress
) -> Measures:
    inputs = [
        {
            name: _model_inputs(pair, metric.leading_space and encoder.is_space_sensitive)
            for name, metric in metrics.items()
        }
        for pair in pairs
    ]
    needs = [[text for texts in by_metric.values() for text in texts] for by_metric in inputs]
    measures: Measures = {name: {} for name in metrics}
    cut = 0
    with progress.step(", ".join(metrics), len(pairs), "pairs") as advance:
        for pair, by_metric, encodings in zip(pairs, inputs, _encode_ahead(encoder, needs), strict=True):
            for name, (candidate, reference) in by_metric.items():
                measures[name][pair] = metrics[name].measure(encodings[candidate], encodings[reference])
            cut += any(encoding.was_cut for encoding in encodings.values())
            advance(1)
    if cut:
        progress.warn(
            f"{model} reads only the first {encoder.network.window} tokens of a text; "
            f"{cut:,} of {len(pairs):,} pairs have a longer one"
        )
    return measures


def _model_inputs(pair: TextPair, leading_space: bool) -> TextPair:
    candidate, reference = (f" {text}" if text and leading_space else text for text in map(tokenizable, pair))
    return candidate, reference


def _encode_ahead(encoder: Encoder, needs: Sequence[Sequence[str]]) -> Iterator[dict[str, Encoding]]:
    """The encodings of each group of texts in turn. A text is encoded once, and kept only until its last use."""
    last_use = {text: position for position, texts in enumerate(needs) for text in texts}
    held: dict[str, Encoding] = {}
    for start in range(0, len(needs), PAIRS_AT_ONCE):
        end = start + PAIRS_AT_ONCE
        new = list(dict.fromkeys(text for texts in needs[start:end] for text in texts if text not in held))
        held.update(zip(new, encoder.encode(new), strict=True))
        yield from ({text: held[text] for text in texts} for texts in needs[start:end])
        held = {text: encoding for text, encoding in held.items() if last_use[text] >= end}
