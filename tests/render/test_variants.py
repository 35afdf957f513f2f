import html
import json

from ambigqa_evidence.render.rendered.extensions import variant_of


def rule(inner_html):
    return json.dumps({"disabled": {"t": inner_html}})


def span(inner_html):
    return f'<span typeof="mw:LanguageVariant" data-mw-variant="{html.escape(rule(inner_html))}"></span>'


def test_markup_within_markup_keeps_its_text():
    assert variant_of(rule("甲" + span("乙" + span("丙")) + "丁"), ("zh-hans",)) == "甲乙丙丁"
