from ambigqa_evidence import __version__
from ambigqa_evidence.signature import signature_of


def test_settings_that_are_off_are_left_out_unless_always_shown():
    settings = {"seed": 0, "overlap": 0, "tables": False, "model": None, "templates": (), "links": True}
    assert signature_of(settings, always=["seed"]) == f"seed:0|links:yes|version:{__version__}"


def test_values_are_short_and_names_take_a_prefix():
    settings = {"temperature": 1.0, "support": 0.5, "model": "judge-2.0", "templates": ["a", "b"]}
    expected = f"x_temperature:1|x_support:0.5|x_model:judge-2.0|x_templates:a,b|x_version:{__version__}"
    assert signature_of(settings, prefix="x_") == expected
