import pytest

from ambigqa_evidence.evaluation.scoring.treebank import question_words

# The right-hand sides are what Stanford's tokenizer (CoreNLP 3.4.1) and the official normalisation gave.
CASES = [
    ("Who owns Tarn Mill's wheel?", "who owns tarn mill s wheel"),
    ("Who ran the mill (not the weir) [sic] {twice}?", "who ran mill lrb not weir rrb lsb sic rsb lcb twice rcb"),
    ("Why can't it turn, and why won’t it?", "why ca nt it turn and why wo nt it"),
    ("You cannot, but are you gonna?", "you can not but are you gon na"),
    ("'Twas whose mill?", "t was whose mill"),
    ("Is O'Varro, or O’Varro, d'Osk's heir?", "is ovarro or o’varro dosk s heir"),
    ("Was rock'n'roll big in the '50s or in '62?", "was rock n roll big in 50s or in 62"),
    ("Is it “Vell” or ‘Osk’ or «Tarn»?", "is it vell or osk or tarn"),
    ("Did it run in 1871–1904, 1871-72 or 1871—now…?", "did it run in 1871 1904 187172 or 1871 now"),
    ("Does it cost $5, £6, €7, 8¢, ¥9 or ₹10?", "does it cost 5 6 7 8 cents ¥ 9 or 10"),
    ("Is it 1.5km, 1,200-foot, 3rd or 5:30pm?", "is it 15 km 1200foot 3rd or 530 pm"),
    ("Is it ½ or 1½ or 3/4 or 2⅛ m²?", "is it 12 or 1 12 or 34 or 2 ⅛ m ²"),
    ("Is it mill/weir, or a/b/c/d, or é/e?", "is it millweir or abc d or é e"),
    ("Is V&O the v&o, or V&amp;O?", "is vo v o or vo"),
    ("Did Mr.Varro of the U.S.-built no.2 mill vs.2nd win?", "did mrvarro of usbuilt no 2 mill vs 2nd win"),
    ("Is it Varro Jr.s or v2.0?", "is it varro jr s or v2 0"),
    ("Is it at tarn.org/mill, @tarn, #mill or #1?", "is it at tarnorgmill tarn mill or 1"),
    ("Did (555) 010-4477 ring :) or not?", "did lrb555rrb 0104477 ring rrb or not"),
    ("Is <b>it</b> 5°C × 2 😀 or soft\xadware?", "is b it b 5 ° c × 2 or software"),
    ("Is Pokè-mill Hawai‘i's or Qur'an's?", "is pokèmill hawai‘i s or qur s"),
    ("?!", ""),
]


@pytest.mark.parametrize(("question", "expected"), CASES)
def test_words_equal_stanfords(question, expected):
    assert question_words(question) == tuple(expected.split())


def test_a_long_word_of_letters_and_marks_does_not_stall():
    word = "\u0e01\u0e32\u0e34" * 60
    assert question_words(f"{word}?") == (word,)
