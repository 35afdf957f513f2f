import pytest

from tests.render.helpers import markdown


def lines(fields):
    return [line[2:] for line in markdown(f"{{{{Infobox thing|{fields}}}}}", tables=True).splitlines()]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ("placeofbirth=Vell|careerprizemoney=$9", ["Place of birth: Vell", "Career prize money: $9"]),
        ("origin=Vell|membership=9|nickname=Bo", ["Origin: Vell", "Membership: 9", "Nickname: Bo"]),
        (
            "num_locks=3|prev_season=1901|hq_city=Vell",
            ["Number of locks: 3", "Previous season: 1901", "Headquarters city: Vell"],
        ),
        ("home_qtr1=7|home_qtr2=0", ["Home first quarter: 7", "Home second quarter: 0"]),
        ("regnum=Plantae|isbn=123", ["Kingdom: Plantae", "ISBN: 123"]),
        ("elevation_m=25<ref>a</ref>|length_mi=about two", ["Elevation: 25 m (82 ft)", "Length (mi): about two"]),
        (
            "population_density_km2=57|venerated_in=Vell",
            ["Population density: 57/km2 (147.6/sq mi)", "Venerated in: Vell"],
        ),
        ("statlabel1=Wins|statvalue1=4|event1=Flood|date_event1=1902", ["Wins: 4", "Flood: 1902"]),
        (
            "imageclass=a b|rowclass2=a b|mapcaption=A map|sortkey=Vell|mouth_lat_d=45|pilgrimage=May",
            ["Pilgrimage: May"],
        ),
        ("capital=Vell|largest_city=capital|population_density_km2=auto", ["Capital: Vell", "Largest city: Vell"]),
        ("home={{longitem|line-height:1.4em|Vell}}|work={{longitem|Mills}}", ["Home: Vell", "Work: Mills"]),
        ("bodystyle=line-height:1.2em|body_style=Estate car", ["Body style: Estate car"]),
    ],
)
def test_lines_read_as_facts(fields, expected):
    assert lines(fields) == expected


def test_a_huge_infobox_is_cut_and_says_so():
    shown = lines("|".join(f"keeper{number:05}=Ada" for number in range(2500)))
    assert shown == ["Keeper: Ada"] * 2000 + ["Further fields: 500 left out"]
