import pytest

from ambigqa_evidence.errors import InputWarning, OptionError
from ambigqa_evidence.language import base_language, check_language, read_language
from ambigqa_evidence.text import Criteria, tokenize
from ambigqa_evidence.wiki.languages.records import MEDIAWIKI_FILE

pytestmark = pytest.mark.filterwarnings("error")

SPELLINGS = {
    "en": ["EN", "eng", "simple", "en-GB", "English", "eng_Latn"],
    "de": [" DE", "deu", "ger", "German"],
    "zh": ["zho", "chi", "cmn", "Chinese"],
    "pt-br": ["pt_BR", "por-BR"],
    "tl": ["tgl"],
}


@pytest.mark.parametrize("code", SPELLINGS)
def test_every_spelling_gives_the_wikis_code(code):
    assert set(map(check_language, SPELLINGS[code])) == {code}


def test_the_codes_of_wikis_are_known_and_stay_as_they_are():
    codes = [line.split('"')[3] for line in MEDIAWIKI_FILE.read_text("utf-8").splitlines()]
    assert [code for code in codes if check_language(code) != code] == ["en-ca", "en-gb", "simple"]


@pytest.mark.parametrize(("code", "advice"), [("jp", "'ja'"), ("cn", "'zh'"), ("xx", "wiki's address")])
def test_an_unknown_code_gets_a_warning_unless_it_is_the_dumps_own(code, advice):
    with pytest.warns(InputWarning, match=f"'{code}' is no known language code.*{advice}"):
        assert check_language(code) == code
    assert check_language(code, own=code) == code


def test_other_text_is_no_code():
    assert read_language("dewiki") is None
    with pytest.raises(OptionError, match="'dewiki' is no language code"):
        check_language("dewiki")


def test_languages_compare_without_their_regions():
    assert list(map(base_language, ["zh_CN", "nb", "Bengali", "fin", "Elvish"])) == ["zh", "no", "bn", "fi", "elvish"]


def test_the_users_language_comes_before_the_recorded_one():
    assert Criteria.of(language="deu").or_language("fr").language == "de"
    assert Criteria.of().or_language("xx").language == "xx"


@pytest.mark.parametrize(("code", "text"), [("tr_TR", "IŞIK"), ("jpn_Jpan", "藝術"), ("ar-SA", "والطاحونة")])
def test_a_region_or_script_keeps_the_rules_of_its_language(code, text):
    assert tokenize(text, check_language(code)) == tokenize(text, base_language(code))
