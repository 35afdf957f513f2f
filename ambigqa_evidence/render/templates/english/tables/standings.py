"""The table of a league or a group, in any sport that counts wins, draws and losses."""

from ambigqa_evidence.render.templates.call import Call
from ambigqa_evidence.render.templates.english.tables.writing import numbers_after, source_note, whole_table
from ambigqa_evidence.render.templates.markup import Family, is_yes, with_notes, wrap
from ambigqa_evidence.render.templates.numerals import MINUS, read_integer

_MOST_TEAMS = 100
_COUNTS = ("win", "draw", "loss", "gf", "ga")
_POINTS = {"winpoints": "3", "drawpoints": "1", "losspoints": "0"}
# These choose other columns or rows, or have the figures worked out from the matches.
_LEFT_TO_THE_MODULE = (
    "auto_generate_standings", "showteam", "only_pld_pts", "ranking_style", "for_against_style", "use_goal_ratio",
    "use_goal_average", "use_goal_percentage", "transcludesection",
)  # fmt: skip


def _standings(call: Call) -> str | None:
    """Only the module's plain style. For any other the dump is asked, or the call is counted."""
    teams = [team.strip() for team in call.get("team_order").split(",") if team.strip()]
    teams = teams or [call.get(f"team{n}") for n in numbers_after(call, "team")]
    if call.get("style", default="WDL") != "WDL" or call.get(*_LEFT_TO_THE_MODULE) or len(teams) > _MOST_TEAMS:
        return None
    opponents = teams if is_yes(call.get("show_matches")) else []
    rows = []
    for place, team in enumerate(teams, 1):
        if not (figures := _figures(call, team)):
            return None
        name = with_notes(call.get(f"name_{team}", default=team), call.get(f"status_{team}"))
        outcome = call.get("text_" + call.get(f"result{place}", f"result_{team}"))
        matches = (call.get(f"match_{team}_{other}") for other in opponents)
        rows.append([call.get(f"pos_{team}", default=str(place)), name, *figures, outcome, *matches])
    headers = ["Pos", "Team", "Pld", "W", "D", "L", "GF", "GA", "GD", "Pts", "Outcome", *opponents]
    notes = [note for key, note in call.args.items() if key.startswith(("note_", "hth_")) and " " in note]
    rules = wrap("Rules for classification: ", call.get("class_rules"))
    return whole_table(call.get("title"), headers, rows, source_note(call.get("source")), rules, *notes)


def _figures(call: Call, team: str) -> list[str]:
    """The cells from games played to points. Empty if a figure is missing or no whole number."""
    texts = [call.get(f"{count}_{team}") for count in _COUNTS]
    texts += [call.get(key, default=points) for key, points in _POINTS.items()]
    texts += [call.get(f"{key}_{team}", default="0") for key in ("adjust_points", "startpoints")]
    numbers = [number for text in texts if (number := read_integer(text)) is not None]
    if len(numbers) < len(texts):
        return []
    won, drawn, lost, scored, conceded, for_win, for_draw, for_loss, *extra = numbers
    points = won * for_win + drawn * for_draw + lost * for_loss + sum(extra)
    difference = f"{scored - conceded:+}" if scored != conceded else "0"
    figures = won + drawn + lost, won, drawn, lost, scored, conceded, difference, points
    return [str(figure).replace("-", MINUS) for figure in figures]


HANDLERS: Family = {"sports table": _standings}
