"""Fuzz the renderer against the properties that its tests state.

    python -m scripts.fuzz_renderer -max_total_time=600 -max_len=256 -len_control=0 [CORPUS_FOLDER]

Run it from the repository's root, after `pip install atheris`. The options are libFuzzer's. To see a finding again,
pass its `crash-...` file in the place of the folder.
"""

import sys

import atheris

with atheris.instrument_imports(include=["ambigqa_evidence"]):
    from ambigqa_evidence.render.templates.mediawiki import FUNCTIONS
    from ambigqa_evidence.render.templates.registry import NAMED_HANDLERS
    from tests.render.fragments import FRAGMENTS
    from tests.render.properties import check_properties

# Random bytes would hardly ever spell markup, so the upper bytes stand for pieces of it.
FIRST_FRAGMENT = 128
CALLS = [f"{{{{{name}" + ("" if name.endswith(":") else "|") for name in [*NAMED_HANDLERS, *FUNCTIONS]]


def wikitext_of(data: bytes) -> str:
    pieces = []
    stream = iter(data)
    for byte in stream:
        if byte < FIRST_FRAGMENT:
            pieces.append(chr(byte))
        else:
            number = (byte - FIRST_FRAGMENT) // 2 * 256 + next(stream, 0)
            choices = CALLS if byte % 2 else FRAGMENTS
            pieces.append(choices[number % len(choices)])
    return "".join(pieces)


def render_one(data: bytes) -> None:
    wikitext = wikitext_of(data)
    for tables in (False, True):
        try:
            check_properties(wikitext, tables)
        except Exception:
            print(f"tables={tables}: {wikitext!r}", file=sys.stderr)
            raise


if __name__ == "__main__":
    atheris.Setup(sys.argv, render_one)
    atheris.Fuzz()
