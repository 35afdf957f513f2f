"""Stock sentences and credits in articles on films, music and games."""

from ambigqa_evidence.render.templates.call import Call
from ambigqa_evidence.render.templates.markup import Family, filled, join, series, unanswerable, wrap
from ambigqa_evidence.render.templates.numerals import read_integer

# The lowest Metacritic score of a film that earns each verdict.
_VERDICTS = {
    81: '"universal acclaim"',
    61: '"generally favorable" reviews',
    40: '"mixed or average" reviews',
    20: '"generally unfavorable" reviews',
    0: '"overwhelming dislike"',
}


def _rotten_tomatoes(call: Call) -> str | None:
    """No answer if the figures come from Wikidata, which no dump holds."""
    score, average, count = call.get(1, "score"), call.get(2, "average"), call.get(3, "count")
    if read_integer(score) is None or read_integer(count) is None:
        return None
    rating = wrap(", with an average rating of ", average.removesuffix("/10"), "/10")
    reviews = f"On the review aggregator website Rotten Tomatoes, {score}% of {count} critics&#39; reviews are positive"
    return f"{reviews}{rating}." + wrap(' The website&#39;s consensus reads: "', call.get(4, "consensus"), '"')


def _metacritic(call: Call) -> str | None:
    score, count = read_integer(call.get(1, "score")), call.get(2, "count")
    if score is None or score < 0:
        return None
    verdict = next(words for lowest, words in _VERDICTS.items() if score >= lowest)
    return (
        f"Metacritic, which uses a weighted average, assigned the film a score of {score} out of 100"
        f"{wrap(', based on ', count, ' critics')}, indicating {verdict}."
    )


def _releases(call: Call) -> str:
    """Pairs of a region and a date, unnamed or as `JP=date`."""
    values = call.positional
    named = [(region, day) for region, day in call.args.items() if region.isupper()]
    return join(
        ", ", *(wrap(f"{region}: ", day) for region, day in [*zip(values[::2], values[1::2], strict=False), *named])
    )


HANDLERS: Family = {
    "Rotten Tomatoes prose|RT prose": _rotten_tomatoes,
    "Metacritic film prose|MC film": _metacritic,
    "Rotten Tomatoes data|RT data": unanswerable,
    "Based on": lambda call: join(" by ", call.get(1), series(filled(call)[1:])),
    "Video game release|Vgrelease|Vgr|Vgrelease new": _releases,
}
