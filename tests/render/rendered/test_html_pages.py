import pytest
from hypothesis import given
from hypothesis import strategies as st

from ambigqa_evidence import Site, render_wikitext
from ambigqa_evidence.model import Page
from ambigqa_evidence.render import parse_page

FOOTNOTE = '<sup class="mw-ref reference"><a href="./Mill#cite_note-1"><span>[1]</span></a></sup>'


def parsed(html, tables=False, site=None):
    return parse_page(Page(1, "Mill", html, markup="html"), site or Site(), tables=tables)


def shown(html, tables=False):
    return parsed(html, tables).markdown.removeprefix("# Mill").lstrip("\n")


@pytest.mark.parametrize(
    ("html", "wikitext"),
    [
        ("<p>The <b>mill</b>\nturns.</p><p>It is <a href='./Old'>old</a>.</p>", "The mill turns.\n\nIt is old."),
        ("<section><h2>Work</h2><section><h3>Salt</h3><p>Yes</p></section></section>", "==Work==\n===Salt===\nYes"),
        ("<h2>Empty</h2><h2>Full</h2><p>Text</p>", "==Empty==\n==Full==\nText"),
        ("<ul><li>a<ol><li>b</li><li>c</li></ol></li>\n<li><p>d</p><p>e</p></li></ul>", "*a\n*#b\n*#c\n*d e"),
        ("<dl><dt>Term</dt><dd>Meaning</dd></dl>", ";Term\n:Meaning"),
        ("<p>one<br>two</p>", "one<br>two"),
        (
            """<p><span class="mwe-math-element" data-mw='{"body":{"extsrc":"c^2"}}'>"""
            "<math><msup><mi>c</mi><mn>2</mn></msup></math></span></p>",
            "<math>c^2</math>",
        ),
        (
            "<table><tr><td><b>Year</b><td> <b>Keeper</b><tr><td>1840<td>Ada</table>",
            "{|\n|'''Year'''||'''Keeper'''\n|-\n|1840||Ada\n|}",
        ),
        (
            "<table><tr><td><b>Year</b><td>Not <b>known</b><tr><td>Keeper<td>Ada</table>",
            "{|\n|'''Year'''||Not '''known'''\n|-\n|Keeper||Ada\n|}",
        ),
        ("<table><tr><td><b>Keepers</b><ul><li>Ada</ul></table>", "{|\n|'''Keepers'''\n*Ada\n|}"),
        ("<p><b>10</b><sup>6</sup> and 3 km<sup>2</sup></p>", "10<sup>6</sup> and 3 km<sup>2</sup>"),
        ("<p><q>Salt</q>, H<sub>2</sub>O</p>", "<q>Salt</q>, H<sub>2</sub>O"),
        ("<pre>a &lt; b\n  c</pre>", "<pre>a < b\n  c</pre>"),
        (f"<p>Orlen ({FOOTNOTE}; born 1902){FOOTNOTE} ran.</p>", "Orlen (<ref>a</ref>; born 1902)<ref>b</ref> ran."),
        (
            "<table class=wikitable><caption>Keepers</caption><tr><th>Year<th>Keeper"
            "<tr><td>1840<td rowspan=2>Ada<br>Ivo<tr><td>1841</table>",
            "{|class=wikitable\n|+Keepers\n|-\n!Year!!Keeper\n|-\n|1840||rowspan=2|Ada<br>Ivo\n|-\n|1841\n|}",
        ),
    ],
)
@pytest.mark.parametrize("tables", [False, True])
def test_html_gives_the_article_that_its_wikitext_gives(html, wikitext, tables):
    assert parsed(html, tables).article == render_wikitext(wikitext, "Mill", tables=tables)


@pytest.mark.parametrize(
    "element",
    [
        '<div role="note" class="hatnote">Für den Fluss siehe dort.</div>',
        '<div role="navigation"><ul><li>Другие мельницы</li></ul></div>',
        '<table class="metadata ambox"><tr><td>出典がありません</td></tr></table>',
        '<div class="bandeau-container"><p>Ébauche</p></div>',
        "<figure><img src=a.jpg><figcaption>The wheel</figcaption></figure>",
        '<figure typeof="mw:Error mw:File/Thumb"><a href="./File:A.jpg"><span>Datei:A.jpg</span></a></figure>',
        '<sup typeof="mw:Transclusion mw:Extension/ref">[1]</sup>',
        '<div typeof="mw:Extension/references"><ol><li>A survey</li></ol></div>',
        '<div class="thumb"><div class="thumbcaption">The wheel</div></div>',
        '<ul class="gallery"><li>The wheel</li></ul>',
        '<ol class="references"><li>A survey</li></ol>',
        '<ul><li><cite class="citation book">A survey</cite></li></ul>',
        '<div style="display: none">Short description</div>',
        "<style>.a{color:red}</style><script>run()</script><!-- a note -->",
        "<!--htdig_noindex--><div>Dieser Artikel stammt aus Wikipedia.</div><!--/htdig_noindex-->",
    ],
)
@pytest.mark.parametrize("tables", [False, True])
def test_what_is_not_prose_goes(element, tables):
    assert shown(f"<p>Before.</p>{element}<p>After.</p>", tables) == "Before.\n\nAfter."


def test_kiwix_s_frame_and_title_go():
    html = (
        "<header>Menu</header><div id=mw-content-text><h1>The mill</h1><p>Lead.</p>"
        "<details><summary><h2>Work<span class=mw-editsection>edit</span></h2></summary><p>Salt.</p></details></div>"
    )
    assert shown(html) == "Lead.\n\n## Work\n\nSalt."


@pytest.mark.parametrize(
    "formula",
    [
        '<span class="mwe-math-element"><span style="display: none;"><math alttext="{\\displaystyle a<b}"><mi>a</mi>'
        "</math></span><img alt='{\\displaystyle a<b}'></span>",
        '<img class="mwe-math-fallback-image-inline" alt="{\\textstyle a<b}">',
        "<math><semantics><mi>a</mi><annotation>a&lt;b</annotation></semantics></math>",
    ],
)
def test_a_formula_gives_its_tex_once(formula):
    assert shown(f"<p>So {formula} holds.</p>") == "So $a<b$ holds."


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ('5<span class="sr-only">+</span><span>1</span>⁄<span>2</span>', "5 1⁄2"),
        ('<span>1</span><span class="sr-only">/</span><span>2</span>', "1/2"),
        ("<div>1902</div><div>1903</div>", "1902\n\n1903"),
        ('1902<span style="display:block">1903</span>', "1902\n\n1903"),
        ('(aged <span class="noprint ForceAgeToShow">76</span>)', "(aged 76)"),
        ("""甲<span data-mw-variant='{"disabled":{"t":"后"}}'></span>乙""", "甲后乙"),
        ("""甲<span data-mw-variant='{"twoway":[{"l":"zh-hans","t":"发"}]}'></span>乙""", "甲发乙"),
        ("""甲<meta data-mw-variant='{"add":true,"twoway":[{"l":"zh","t":"发"}]}'>乙""", "甲乙"),
    ],
)
def test_text_neither_fuses_nor_vanishes(html, text):
    assert shown(html) == text


@pytest.mark.parametrize("text", ["* [[a]] {{b}} ''c''", "== a ==", "{| a |}", "<b>a</b> &amp; __TOC__", "; a: b"])
def test_text_that_looks_like_markup_stays_text(text):
    escaped = text.replace("&", "&amp;").replace("<", "&lt;")
    assert parsed(f"<p>{escaped}</p>").blocks[1:] == [text]


INFOBOX = """<table class="infobox_v2"><tr><td colspan=2><img width=280><br>The mill in winter
<tr><th>Opened<td>1840<div>&#8203;</div><ul><li>rebuilt 1902</li></ul>
<tr><td colspan=2><img width=20> Orlen county
<tr><th colspan=2>Map<tr><td colspan=2><img width=280></table><p>Lead.</p>"""


def test_an_infobox_is_a_list_of_facts_with_tables_and_goes_without():
    assert shown(INFOBOX, tables=True) == "* Opened: 1840, rebuilt 1902\n* Orlen county\n\nLead."
    assert shown(INFOBOX) == "Lead."


def test_lists_that_a_table_sets_in_columns_stay():
    assert shown("<table role=presentation><tr><td><ul><li>a</ul><td><ul><li>b</ul></table>") == "* a\n\n* b"


def test_links_are_those_of_the_shown_text_to_other_articles():
    html = (
        '<p><a rel="mw:WikiLink" href="./Salt_marsh#East">marsh</a> <a href="/wiki/Caf%C3%A9">café</a>'
        f'<a href="https://example.org/wiki/Far">far</a> <a href="/wiki/Help:IPA">key</a>{FOOTNOTE}</p>'
        '<div class="navbox"><a href="/wiki/Weir">weir</a></div>'
    )
    assert parsed(html).links == ["Salt marsh", "Café"]


@pytest.mark.parametrize("opening", ["<div>", "<ul><li>", "<table><tr><td>", "<span>"])
def test_deep_nesting_keeps_its_text(opening):
    assert "deep" in shown(opening * 2000 + "deep", tables=True)


PIECES = [
    "<p>",
    "</p>",
    "<ul>",
    "<li>",
    "<table>",
    "<td colspan=9>",
    "<h2>",
    "<pre>",
    "<math>",
    "<sup>",
    "&#1;",
    "\x05",
]


@given(st.lists(st.sampled_from([*PIECES, "a", "1", " ", "\n", "*", "="]), max_size=30), st.booleans())
def test_no_html_raises_or_leaves_a_mark(pieces, tables):
    assert all(character >= " " or character in "\n\t" for character in shown("".join(pieces), tables))


@pytest.mark.parametrize("mark", ['<sup id="cite_ref-1"><a>[1]</a></sup>', '<span class="mw-reflink-text">[1]</span>'])
@pytest.mark.parametrize("notes", ['<ol class="mw-references"><li>Venn</ol>', '<ol><li id="cite_note-1">Venn</ol>'])
def test_the_footnotes_of_older_zim_files_go(mark, notes):
    assert shown(f"<p>It ground salt{mark}.</p>{notes}") == shown("<p>It ground salt.</p>")


@pytest.mark.parametrize("start", ["<h1>Mill</h1>\n", "<div id='mw-content-text'>\n  ", "<h2>Work</h2>\n"])
def test_bare_text_after_a_line_break_is_no_code(start):
    assert shown(f"{start}It turns.") in ("It turns.", "## Work\n\nIt turns.")
