import pytest

from ambigqa_evidence.render.templates.mediawiki.expressions import evaluate
from tests.render.templates.showing import cases, shown


@cases("""
    {{frac|7}}, {{frac|2|7}}, {{frac|3|2|7}}, {{sfrac|2|7}} => 1⁄7, 2⁄7, 3 2⁄7, 2/7
    2{{frac|5|8}} => 2 5⁄8
    {{val|1.5|0.2|e=-4|u=m.s-1}} => (1.5±0.2)×10⁻⁴ m⋅s−1
    {{val|-1.52|(3)|u=%}} => −1.52(3)%
    {{val|12000|to|14000|fmt=commas|u=K}} => 12,000 to 14,000 K
    {{val|52|+3|-2|u=km}}, 7{{±|3|2}}, {{val|0.33|end=...}} => 52+3−2 km, 7+3−2, 0.33...
    6{{e|-3}} => 6×10⁻³
    {{round|2.345|2}}, {{sigfig|98765|2}}, {{percentage|1|3|1}} => 2.35, 99,000, 33.3%
    {{ordinal|112}}, {{ordinal|23}}, {{roman|1949}} => 112th, 23rd, MCMXLIX
    {{number to word|2340}}, {{ordinal to word|40}} => two thousand three hundred forty, fortieth
    {{chem|H|2|PO|4|-}} => H2PO4−
    {{chem2|CuSO4*5H2O}}, {{chem2|CO3(2-)}} => CuSO4·5H2O, CO3²⁻
    {{chem2|N2O4<->2NO2}}, {{chem2|[CuCl4](2−)}} => N2O4 ⇌ 2NO2, [CuCl4]2−
    {{subatomic particle|Muon}} => μ−
    {{nuclide|cobalt|60}} => 60Co
    {{math|1=''x'' = {{sqrt|2}}}} => x = √2
    {{unichar|00e9}} => U+00E9 é LATIN SMALL LETTER E WITH ACUTE
    B{{music|flat}} => B♭
""")
def test_numbers_and_science(wikitext, expected):
    assert shown(wikitext) == expected


@cases("""
    {{US$|12500}}, {{US$|3 billion|long=no}}, {{GBP|7}}, {{NOK|90}} => US$12,500, $3 billion, £7, NOK 90
    {{currency|2.5 million|EUR}}, {{currency|2.5 million|EUR|passthrough=yes}} => €2,500,000, €2.5 million
    {{currency|4000|XOF}} => XOF 4,000
    {{INRConvert|12|c}}, {{INRConvert|4|k}} => ₹12 crore, ₹4,000
    {{format price|12345678}}, {{format price|4500}} => 12.3 million, 4.5 thousand
    {{format price|999999}}, {{format price|7.5}}, {{format price|72.5|0}} => 1 million, 7.50, 73
    {{inflation|US|100|1980|2000}} => 209
    {{inflation|US|1000|1980|fmt=eq|r=-1}} => equivalent to $2,970 in 2017
    {{US$|1000|1980}} => US$1,000 (equivalent to $2,975 in 2017)
    {{US$|20|1980}}, {{US$|20|2017}} => US$20 (equivalent to $59.50 in 2017), US$20
    {{US$|20|1980|about=yes}} => US$20 (equivalent to about $59 in 2017)
    {{inflation|US|100|1850|1913}} => 119
    {{inflation|US|100|1980|{{CURRENTYEAR}}|fmt=eq}} => equivalent to $297 in 2017
    {{currency|70|United States}}, {{currency|70|NOK|first=yes}} => US$70, 70 Norwegian kroner
""")
def test_money(wikitext, expected):
    assert shown(wikitext) == expected


@cases("""
    {{#expr: 2 + 3 * 4 ^ 2}} => 50
    {{#expr: -2 ^ 2}} => 4
    {{#expr: 2 ^ 3 ^ 2}} => 64
    {{#expr: 1 / 3}} => 0.33333333333333
    {{#expr: 2.5 round 0}}, {{#expr: 1250 round -2}} => 3, 1300
    {{#expr: -7 mod 3}} => -1
    {{#expr: 1e20}}, {{#expr: 1.5e-7}} => 1.0E+20, 1.5E-7
    {{#expr: floor(pi * 10) = 31 and not 0}} => 1
    {{#ifexpr: 2 >= 3|high|low}} => low
    {{#iferror:{{#expr:1/0}}|bad|good}}, {{#iferror:|bad|good}} => bad, good
    {{#language:cy|en}} => Welsh
    {{#if: |full|empty}} => empty
    {{#ifeq: 01|1.0|same|other}} => same
    {{#switch: b|a=first|b|c=shared|#default=none}} => shared
    {{#switch: z|#default=none|a=first}} => none
    {{#switch: z|a=first|last}} => last
    {{formatnum:-1234567.8912}}, {{formatnum:1,234|R}} => −1,234,567.8912, 1234
    {{padleft:7|3}}, {{padright:a|4|xy}} => 007, axyx
    {{ucfirst:tide}} {{lc:GATE}} {{plural:2|oar|oars}} => Tide gate oars
    {{#titleparts:a/b/c|1|2}} => b
    Tides{{#tag:ref|A note}} turn. => Tides turn.
    {{PAGENAMEBASE}} => Orlen
""")
def test_parser_functions(wikitext, expected):
    assert shown(wikitext) == expected


@pytest.mark.parametrize(
    "expression", ["", "1/0", "1 +", "(1", "1)", "1 2", "9^9^9^9", "sqrt -1", "inf", "__import__('os')", "(" * 9999]
)
def test_a_faulty_expression_has_no_value(expression):
    assert evaluate(expression) is None
