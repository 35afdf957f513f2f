"""DPR's windows of a whole article at once, in a third of the time that a pattern and `str.split` take."""

import numpy as np

from ambigqa_evidence.text import Span

LAST_SPACE = 0x3000
IS_SPACE = np.array([chr(code).isspace() for code in range(LAST_SPACE + 2)])


def spaced_windows(text: str, length: int, overlap: int, start: int) -> tuple[list[Span], list[str]]:
    """The spans that `Splitter.windows` gives where spaces part the words, and each one's text on a line."""
    codes = np.frombuffer(f" {text[start:]} ".encode("utf-32-le", "surrogatepass"), np.uint32)
    is_space = codes <= ord(" ")
    (unusual,) = ((codes < ord(" ")) | (codes > 127)).nonzero()
    is_space[unusual] = IS_SPACE.take(codes[unusual], mode="clip")
    (edges,) = (is_space[1:] != is_space[:-1]).nonzero()
    words = len(edges) // 2
    firsts = np.arange(0, max(words - overlap, min(words, 1)), length - overlap)
    starts, ends = edges[2 * firsts], edges[2 * np.minimum(firsts + length, words) - 1]

    plain = codes.copy()
    plain[unusual[is_space[unusual]]] = ord(" ")
    (repeated,) = (is_space[1:] & is_space[:-1]).nonzero()  # positions in the text, as the edges are
    line = np.delete(plain[1:], repeated).tobytes().decode("utf-32-le", "surrogatepass")
    in_line = zip(*((each - repeated.searchsorted(each)).tolist() for each in (starts, ends)), strict=True)
    spans = zip((starts + start).tolist(), (ends + start).tolist(), strict=True)
    return list(spans), [line[first:last] for first, last in in_line]
