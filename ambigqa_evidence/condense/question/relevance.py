"""How likely each unit is to hold an answer, up to a factor, judged in its context."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence, Set

from ambigqa_evidence.condense.document import Document
from ambigqa_evidence.condense.units import Unit
from ambigqa_evidence.text.markdown import Kind

MATCH_WEIGHT = 8  # the log odds between a unit that matches the whole question and one that matches none of it
TITLE_WEIGHT = 2  # likewise, between an article whose title the question names and any other
NEIGHBOUR_CREDIT = 0.5  # for a term of the question that only a neighbour holds


def relevance(document: Document) -> list[float]:
    """A figure for each unit of `document.content`. It falls with the root of the unit's place in its article."""
    units = document.units
    asked = set(document.sentences.terms_of(document.question))
    terms = _terms_of_units(document)
    matched = [asked.intersection(each) for each in terms]
    shares = _shares_of_question(matched)
    neighbours = _neighbours(units)
    places: Counter[int] = Counter()

    def weigh(position: int) -> float:
        unit = units[position]
        held = matched[position].union(*(matched[parent] for parent in unit.parents))
        nearby = set().union(*(matched[neighbour] for neighbour in neighbours[position])) - held
        match = _total(shares, held) + NEIGHBOUR_CREDIT * _total(shares, nearby)
        title = set(terms[unit.parents[0]]) if unit.parents else set()
        named = len(title & asked) / max(len(title), 1)
        places[unit.article] += 1
        return math.exp(MATCH_WEIGHT * match + TITLE_WEIGHT * named) / math.sqrt(places[unit.article])

    return [weigh(position) for position in document.content]


def _terms_of_units(document: Document) -> list[list[str]]:
    of_content, terms_of = iter(document.sentences.terms), document.sentences.terms_of
    return [next(of_content) if unit.is_content else terms_of(unit.text) for unit in document.units]


def _shares_of_question(matched: Sequence[Set[str]]) -> dict[str, float]:
    """Each matched term's share of the question, by how few units hold it."""
    holders = Counter(term for terms in matched for term in terms)
    rarity = {term: math.log((len(matched) + 1) / (count + 0.5)) for term, count in holders.items()}
    total = math.fsum(rarity.values())
    return {term: value / total for term, value in rarity.items()}


def _total(shares: Mapping[str, float], terms: Set[str]) -> float:
    return math.fsum(shares[term] for term in terms)  # exact, so that the order of a set cannot matter


def _neighbours(units: Sequence[Unit]) -> list[list[int]]:
    """The units on either side within a section, and for all of a list or table the unit that introduces it."""
    neighbours = []
    before_block = -1
    for position, unit in enumerate(units):
        if position and unit.block != units[position - 1].block:
            before_block = position - 1
        around = [position - 1, position + 1]
        if unit.kind in (Kind.ITEM, Kind.ROW):
            around.append(before_block)
        neighbours.append(
            [
                other
                for other in around
                if 0 <= other < len(units) and units[other].article == unit.article and units[other].is_content
            ]
        )
    return neighbours
