"""Templates that fill a table's cell with a colour and a stock word, which their argument replaces."""

from ambigqa_evidence.render.templates.call import Handler
from ambigqa_evidence.render.templates.markup import Family

_STOCK_WORDS = {
    "Yes": "Yes", "No": "No", "Maybe": "Maybe", "Partial": "Partial", "Some": "Some", "Included": "Included",
    "Won|Win": "Won", "Nom|Nominated": "Nominated", "Lost": "Lost", "Draw": "Draw", "Pending|Pen": "Pending",
    "Shortlisted|Sho": "Shortlisted", "Longlisted": "Longlisted", "Runner-up": "Runner-up", "Eliminated": "Eliminated",
    "N/a|N/A|NA": "—", "Dunno": "?", "Unknown|Unk": "Unknown", "TBA|Tba|TableTBA": "TBA", "TBD": "TBD",
    "Success": "Success", "Failure": "Failure", "Active": "Active", "Terminated": "Terminated", "Free": "Free",
    "Proprietary": "Proprietary", "Dropped": "Dropped", "Safe": "Safe", "DNF": "DNF", "CEmpty": "",
    "CMain": "Main", "CRecurring": "Recurring", "CGuest": "Guest", "Yes2|No2|Rh|Good|Bad": "",
}  # fmt: skip


def _cell(stock_word: str) -> Handler:
    return lambda call: call.get(1, default=stock_word)


HANDLERS: Family = {names: _cell(word) for names, word in _STOCK_WORDS.items()}
