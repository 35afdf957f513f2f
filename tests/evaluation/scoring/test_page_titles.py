"""R-precision reads a title alike wherever it is named."""

import pytest

from ambigqa_evidence import GoldPage, Question, evaluate_run


@pytest.mark.parametrize(("gold", "named"), [("Salt & Sail", "Salt_&amp;_Sail"), ("Salt &amp; Sail", "salt & Sail")])
def test_a_run_of_pages_may_escape_its_titles(gold, named):
    question = Question("1", "Which mill?", (), gold_pages=(GoldPage(gold),))
    assert evaluate_run([question], {"1": [named]}).r_precision == 100
