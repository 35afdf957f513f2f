"""The softmax draw and the shuffle, computed from scores and fingerprints.

Each candidate's random number is a hash of the seed, the question's key and the fingerprint of the candidate's text.
So it depends on no other candidate, question, order or worker, and on no library's random number generator.
"""

import math
from collections.abc import Sequence
from hashlib import blake2b
from typing import SupportsFloat

from ambigqa_evidence.errors import OptionError

UNIFORM_BITS = 52


def check_temperature(temperature: float) -> None:
    if not isinstance(temperature, SupportsFloat) or not 0 <= float(temperature) < math.inf:
        raise OptionError(f"temperature must be a finite number, 0 or more, not {temperature!r}")


def softmax(scores: Sequence[float], temperature: float) -> list[float]:
    """At temperature 0, the best scores share everything."""
    best = max(scores, default=0.0)
    weights = [math.exp((score - best) / temperature) if temperature else float(score == best) for score in scores]
    total = math.fsum(weights)
    return [weight / total for weight in weights]


def draw_order(
    scores: Sequence[float], fingerprints: Sequence[str], temperature: float, seed: int, key: str
) -> list[int]:
    """The positions of the scores, in the order in which draws from their softmax first reach them.

    Drawing until distinct can take 10^12 draws, since the softmax is sharply peaked. Sorting by score plus Gumbel noise
    has exactly the same distribution (Kool et al. 2019).
    """
    noise = [-math.log(-math.log(uniform)) for uniform in _uniforms("draw", fingerprints, seed, key)]
    return sorted(range(len(scores)), key=lambda at: (-scores[at] - temperature * noise[at], -noise[at]))


def shuffled_order(fingerprints: Sequence[str], seed: int, key: str) -> list[int]:
    """A random order that is independent of the given one, so that the seed does not reveal the positives."""
    uniforms = _uniforms("shuffle", fingerprints, seed, key)
    return sorted(range(len(uniforms)), key=uniforms.__getitem__)


def _uniforms(purpose: str, fingerprints: Sequence[str], seed: int, key: str) -> list[float]:
    """A number strictly between 0 and 1 for each fingerprint. Repeats of one get numbers of their own."""
    repeats: dict[str, int] = {}
    uniforms = []
    for text in fingerprints:
        repeats[text] = repeats.get(text, 0) + 1
        message = f"{purpose}\0{seed}\0{key}\0{text}\0{repeats[text]}".encode(errors="surrogatepass")
        bits = int.from_bytes(blake2b(message, digest_size=8).digest(), "big") >> (64 - UNIFORM_BITS)
        uniforms.append((bits + 0.5) / 2**UNIFORM_BITS)
    return uniforms
