"""Wikis in other languages. What the functions give was checked against MediaWiki 1.39."""

from datetime import date

import pytest

from ambigqa_evidence.model import Site
from ambigqa_evidence.render import render_wikitext
from tests.render.helpers import markdown


def cases(table):
    rows = [[line[:3].strip(), *map(str.strip, line[3:].split("=>"))] for line in table.strip("\n").splitlines()]
    return pytest.mark.parametrize(("language", "wikitext", "expected"), rows)


def shown(language, wikitext):
    return markdown(wikitext, site=Site({}, language), today=date(2018, 3, 20))


@cases("""
de {{formatnum:1234567.5}} => 1.234.567,5
de {{ZAHLENFORMAT:1.234,5|R}} => 1234.5
fr {{formatnum:-20500.25}} => −20 500,25
pl {{formatnum:1234}}, {{formatnum:12345}} => 1234, 12 345
bn {{formatnum:1234567}} => ১২,৩৪,৫৬৭
hi {{formatnum:1234567}} => 12,34,567
pl {{#time:j xg Y|1931-03-02}} => 2 marca 1931
fa {{#time:Y xnY|1931-03-02}} => ۱۹۳۱ 1931
en {{#time:l, F|1931-03-02|de}} => Montag, März
de {{JETZIGER_MONATSNAME}} {{CURRENTYEAR}}, {{SEITENNAME}} => März 2018, Orlen
ru {{plural:21|a|b|c}}{{plural:22|a|b|c}}{{plural:11|a|b|c}} => abc
fr {{plural:0|a|b}}{{plural:1,5|a|b}}{{plural:2|a|b}} => aab
en {{plural:12|a|12=a dozen|b}} => a dozen
ru {{#если:|a|b}}{{#переключатель:z|#умолчание=c|y=d}} => bc
tr {{ucfirst:izmir}} => İzmir
de {{#language:fi}}, {{#language:fi|de}} => suomi, Finnisch
""")
def test_functions_follow_the_language(language, wikitext, expected):
    assert shown(language, wikitext) == expected


def test_english_templates_answer_only_in_english():
    wikitext = "Au XVII{{e}} siècle, {{convert|3|km}} {{Cite web|title=x}} en {{FRA}}."
    article = render_wikitext(wikitext, site=Site({}, "fr"))
    assert article.markdown.endswith("Au XVII siècle, en.")
    assert article.unknown_templates == {"E": 1, "Convert": 1, "Cite web": 1, "FRA": 1}
    assert shown("simple", "{{convert|3|km}}") == "3 kilometres (1.9 mi)"


@cases("""
de Ein Wehr.[[Bild:Plan.pdf|mini|Plan]] __KEIN_INHALTSVERZEICHNIS__ __NOTOC__ => Ein Wehr.
ru Река.[[К:Реки]] => Река.
zh 村。[[分類:村]][[图像:村.pdf|图]] => 村。
ja 村。＿＿目次非表示＿＿ => 村。
en A weir. __NOGLOBAL__ __notoc__ => A weir.
en Define __index__, __FILE__ and __БЕЗ_ОГЛАВЛЕНИЯ__. => Define __index__, __FILE__ and __БЕЗ_ОГЛАВЛЕНИЯ__.
""")
def test_local_namespaces_and_switches(language, wikitext, expected):
    assert shown(language, wikitext) == expected


@cases("""
zh 用-{zh-tw:滑鼠; zh-cn:鼠标;}-点 => 用鼠标点
zh 用-{A|zh-hk:乙;zh-hant:甲}-点 => 用甲点
zh -{T|zh-cn:题}--{H|zh-cn:甲;zh-tw:乙}-村 => 村
zh -{R|zh-cn:甲}-，-{}-[[乙|-{丙-{丁}-}-]] => zh-cn:甲，丙丁
zh {{#if:1|-{zh-hans|甲}-}} => 甲
zh -{时间:三点}- => 时间:三点
sr -{sr-el:Vell; sr-ec:Вел}- => Вел
de a -{b}- c => a -{b}- c
""")
def test_variants(language, wikitext, expected):
    assert shown(language, wikitext) == expected


@cases("""
fr Du sel <ref>a</ref> ; du blé <ref>b</ref> ! Où <ref>c</ref>, dit-il. => Du sel ; du blé ! Où, dit-il.
fr Le mot « {{inconnu}} » manque. => Le mot manque.
en Salt <ref>a</ref> ; wheat. => Salt; wheat.
zh 村（英语：{{未知}}；1902年建）有井、{{未知}}、磨，{{未知}}。 => 村（1902年建）有井、磨。
ja 村「{{不明}}」は古い<ref>a</ref>町。 => 村は古い町。
ko 서울<ref>a</ref>은 크다. => 서울은 크다.
ar قرية ({{مجهول}}، 1902) قديمة => قرية (1902) قديمة
es la 1.<sup>a</sup> y el 2<sup>o</sup> => la 1.a y el 2o
el η 3<sup>η</sup> και ο 5<sup>ος</sup> => η 3η και ο 5ος
ru 5<sup>й</sup> и 10<sup>6</sup> => 5й и 10⁶
""")
def test_punctuation_and_spacing(language, wikitext, expected):
    assert shown(language, wikitext) == expected


def test_an_ordinal_at_the_start_of_a_line_is_no_numbered_item():
    wikitext = "3. Oktober war der 2. Tag.\n* 4. Mai\n# Juni"
    assert shown("de", wikitext) == "3.\xa0Oktober war der 2. Tag.\n\n* 4.\xa0Mai\n1. Juni"
    assert shown("en", "3. Oktober") == "3. Oktober"
