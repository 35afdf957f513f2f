"""Writing an evidence file from records, as `build` would."""

from ambigqa_evidence.dataset.evidence import encode_evidence, write_encoded
from ambigqa_evidence.io import atomic_output


def write_evidence(path, evidence):
    with atomic_output(path) as stream:
        write_encoded(stream, map(encode_evidence, evidence))
