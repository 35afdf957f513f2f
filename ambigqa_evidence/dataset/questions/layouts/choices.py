"""Multiple choice: an answer that is the number, letter or label of a choice stands for that choice's text."""

import re
from dataclasses import replace
from string import ascii_uppercase

from ambigqa_evidence.dataset.questions.fields import objects_in
from ambigqa_evidence.io import Record, shown
from ambigqa_evidence.io.field_paths import find, folded, leaves, unpacked

CHOICE_FIELDS = ("choices", "options", "answer_choices", "question.choices", "metadata.choices")
COLUMN_NAMES = ("{}", "option_{}", "choice_{}")  # with a letter
NUMBERED = re.compile("(choice|option)[0-9]")
LABELLED = re.compile(r"\(?(?P<label>\w)[.):] +(?P<text>.+)")
POSITION = re.compile("[0-9]{1,2}")
HIDDEN = "-1"  # the label in Hugging Face's test splits


def chosen(record: Record, answer: Record | None) -> Record | None:
    """The answer as it is, or the texts of the choices that it points to."""
    if answer is None:
        return None
    given = leaves(answer)
    if (field := find(record, *CHOICE_FIELDS)) and (choices := _choices(field)):
        texts = [_text_of(leaf, choices) for leaf in given]
    else:
        texts = [_text_in_column(leaf, record) for leaf in given]
    return answer if texts == [leaf.value for leaf in given] else replace(answer, value=texts)


def _text_in_column(answer: Record, record: Record) -> object:
    """Where each choice has a field of its own, such as `A` or `option_1`, the answer is its letter or number."""
    if type(answer.value) in (str, int, float) and len(number := answer.answer()) == 1 and number.isdecimal():
        texts = {folded(name)[-1]: text for name, text in record.value.items() if NUMBERED.fullmatch(folded(name))}
        if len(texts) > 1 and answer.value not in texts.values():
            if number not in texts:
                raise answer.error(f"no choice has the number {number}; number the answer as the fields are numbered")
            return texts[number]
    is_letter = isinstance(answer.value, str) and len(answer.value) == 1 and answer.value.upper() in ascii_uppercase
    for name in COLUMN_NAMES if is_letter else ():
        cells = [find(record, name.format(letter)) for letter in (answer.value, "A", "B")]
        if cells[0] and all(cells):
            return cells[0].value
    return answer.value


def _choices(field: Record) -> dict[str, str]:
    """Each choice's text, by its label, or else by its letter. A text may repeat that, as in "B) Paris"."""
    field = unpacked(field)
    if isinstance(field.value, dict) and "text" not in field.value:
        return {
            label.upper(): each.answer()
            for label, each in field.entries()
            if len(label) == 1 and each.value is not None
        }
    if isinstance(field.value, str):
        items = [replace(field, value=text.strip()) for text in field.value.split("|") if "|" in field.value]
    else:
        items = objects_in(field) if isinstance(field.value, list | dict) else []
    choices = {}
    for position, item in enumerate(items):
        label = find(item, "label") if isinstance(item.value, dict) else None
        letter = ascii_uppercase[position : position + 1] or f"#{position}"
        text = item.field("text") if isinstance(item.value, dict) else item
        choices[label.label().upper() if label else letter] = (
            str(text.value) if type(text.value) is bool else text.answer()
        )
    found = [LABELLED.fullmatch(text) for text in choices.values()]
    unlabelled = {each["label"].upper(): each["text"] for each in found if each}
    return unlabelled if unlabelled.keys() == choices.keys() else choices


def _text_of(answer: Record, choices: dict[str, str]) -> object:
    """A number is a position from 0, as in FlashRAG and MMLU. A string is first of all a choice's own text."""
    if isinstance(answer.value, bool | dict):
        return answer.value
    texts, given = list(choices.values()), answer.answer().strip()
    if isinstance(answer.value, str) and given in texts:
        return answer.value
    if (labelled := LABELLED.fullmatch(given)) and labelled["text"] in texts:
        return labelled["text"]
    if (label := given.strip("().").upper()) in choices:
        return choices[label]
    if POSITION.fullmatch(given) and int(given) < len(texts):
        return texts[int(given)]
    if given in texts:
        return answer.value
    if POSITION.fullmatch(given):
        raise answer.error(f"{shown(given)} is none of the {len(texts)} choices; number them from 0, or give the text")
    return "" if given == HIDDEN else answer.value
