import pytest

from ambigqa_evidence.render.templates.english.convert.rounding import find_targets
from ambigqa_evidence.render.templates.english.convert.units import convert_value, find_unit
from ambigqa_evidence.render.templates.english.data import read_table
from tests.render.templates.showing import cases, shown


@cases("""
    {{convert|23|km}} => 23 kilometres (14 mi)
    {{convert|1|mi}} => 1 mile (1.6 km)
    {{convert|7300|ft}} => 7,300 feet (2,200 m)
    {{convert|7300.|ft}} => 7,300 feet (2,225 m)
    {{convert|73|m}} => 73 metres (240 ft)
    {{convert|71|m}} => 71 metres (233 ft)
    {{convert|71.5|m}} => 71.5 metres (235 ft)
    {{convert|83|kg}} => 83 kilograms (183 lb)
    {{convert|1.91|m}} => 1.91 metres (6 ft 3 in)
    {{convert|0|m}} => 0 metres (0 ft)
    {{convert|17|C}} => 17 °C (63 °F)
    {{convert|-8.5|F}} => −8.5 °F (−22.5 °C)
    {{convert|4|K}} => 4 K (−269.15 °C; −452.47 °F)
    {{convert|6|C-change}} => 6 °C (11 °F)
    {{convert|18|kn}} => 18 knots (33 km/h; 21 mph)
    {{convert|640|t}} => 640 tonnes (630 long tons; 710 short tons)
    {{convert|12|USgal}} => 12 US gallons (45 L; 10.0 imp gal)
    {{convert|9|mm2}} => 9 square millimetres (0.014 sq in)
    {{convert|7|um}} => 7 micrometres (0.00028 in)
    {{convert|3|TW}} => 3 terawatts (4.0×10⁹ hp)
    {{convert|2.2e4|km}} => 2.2×10⁴ kilometres (1.4×10⁴ mi)
    {{convert|7|e6km}} => 7 million kilometres (4.3×10⁶ mi)
    {{convert|7|e6km|abbr=unit}} => 7 million km (4.3 million mi)
    {{convert|30|kg/ha}} => 30 kilograms per hectare (27 lb/acre)
    {{convert|61|/km2}} => 61 per square kilometre (160/sq mi)
    {{convert|40|$/acre}} => $40 per acre ($99/ha)
    {{convert|8|L/100 km|mpgus}} => 8 litres per 100 kilometres (29 mpg‑US)
    {{convert|3|Mach}} => Mach 3 (3,700 km/h; 2,300 mph)
    {{convert|4500<ref>Survey</ref>|sqft}} => 4,500 square feet (420 m2)
""")
def test_default_targets_and_rounding(wikitext, expected):
    assert shown(wikitext) == expected


@cases("""
    {{convert|23|km|2}} => 23 kilometres (14.29 mi)
    {{convert|23|km|ft|-3}} => 23 kilometres (75,000 ft)
    {{convert|23|km|4=1}} => 23 kilometres (14.3 mi)
    {{convert|23|km|sigfig=4}} => 23 kilometres (14.29 mi)
    {{convert|23|km|round=5}} => 23 kilometres (15 mi)
    {{convert|23|km|round=0.5}} => 23 kilometres (14.5 mi)
    {{convert|23|cm|in|frac=16}} => 23 centimetres (9 1⁄16 in)
    {{convert|2.25|km|adj=ri1}} => 2.3 kilometres (1.40 mi)
    {{convert|1|ft|m|99}} => 1 foot (0.30480000000000 m)
""")
def test_chosen_rounding(wikitext, expected):
    assert shown(wikitext) == expected


@cases("""
    {{convert|3|to|40|km}} => 3 to 40 kilometres (1.9 to 24.9 mi)
    {{convert|3|to|40|km|round=each}} => 3 to 40 kilometres (1.9 to 25 mi)
    {{convert|3-4|km}} => 3–4 kilometres (1.9–2.5 mi)
    {{convert|3|to(-)|4|km}} => 3 to 4 kilometres (1.9–2.5 mi)
    {{convert|-9|-|-4|C}} => −9 – −4 °C (16–25 °F)
    {{convert|30|±|10|C}} => 30 ± 10 °C (86 ± 18 °F)
    {{convert|4|x|6|m}} => 4 by 6 metres (13 ft × 20 ft)
    {{cvt|4x6x8|m}} => 4 m × 6 m × 8 m (13 ft × 20 ft × 26 ft)
    {{convert|1.6|-|1.9|m}} => 1.6–1.9 metres (5 ft 3 in – 6 ft 3 in)
    {{convert|3|to|4|km|adj=on}} => 3-to-4-kilometre (1.9 to 2.5 mi)
    {{cvt|3|to|4|km|adj=on}} => 3-to-4 km (1.9-to-2.5 mi)
    {{convert|6|ft|2|in}} => 6 feet 2 inches (1.88 m)
    {{convert|6|ft|2|in|cm|adj=on}} => 6-foot-2-inch (188 cm)
    {{convert|12|st|10|lb}} => 12 stone 10 pounds (81 kg; 178 lb)
    {{convert|90|kg|stlb}} => 90 kilograms (14 st 2 lb)
    {{convert|3+1/4|in}} => 3 1⁄4 inches (83 mm)
    {{convert|3/4|mi}} => 3⁄4 mile (1.2 km)
""")
def test_ranges_and_mixed_units(wikitext, expected):
    assert shown(wikitext) == expected


@cases("""
    {{convert|23|km|abbr=off|sp=us}} => 23 kilometers (14 miles)
    {{convert|23|km|abbr=in}} => 23 km (14 miles)
    {{convert|23|km|abbr=values}} => 23 (14)
    {{convert|23|km|abbr=~}} => 23 kilometres [km] (14 mi)
    {{convert|17|C|abbr=off}} => 17 degrees Celsius (63 degrees Fahrenheit)
    {{cvt|23|km|abbr=off}} => 23 kilometres (14 miles)
    {{convert|9|acre|abbr=on}} => 9 acres (3.6 ha)
    {{convert|23|km2|adj=on}} => 23-square-kilometre (8.9 sq mi)
    {{convert|23|km|mi|adj=mid|-long}} => 23-kilometre-long (14 mi)
    {{convert|9|acre||adj=pre|wooded}} => 9 wooded acres (3.6 ha)
    {{convert|23|km|order=flip}} => 14 miles (23 km)
    {{convert|23|nmi|km mi|order=out}} => 43 kilometres (26 mi)
    {{convert|23|km|disp=or}} => 23 kilometres or 14 miles
    {{convert|23|km|disp=sqbr}} => 23 kilometres [14 mi]
    {{convert|23|km|mi|disp=x| (about |)}} => 23 kilometres (about 14 mi)
    {{convert|23|km|disp=out}} => 14 mi
    {{convert|23|km|disp=number}} => 14
    {{convert|23|km|disp=unit}} => kilometres
    {{convert|23|km|spell=In}} => Twenty-three kilometres (14 mi)
    {{convert|2+1/2|mi|spell=in}} => two and a half miles (4.0 km)
    {{convert|2300|km|comma=off}} => 2300 kilometres (1400 mi)
""")
def test_wording(wikitext, expected):
    assert shown(wikitext) == expected


@cases("""
    {{convert|2300|oars|km}} => 2,300 oars
    {{convert|23|km|kg}} => 23 kilometres
    {{convert|23|km|oars mi}} => 23 kilometres (14 mi)
    {{convert|a few|km}} => a few km
    {{convert|3|Mach|40000}} => Mach 3
""")
def test_what_cannot_be_converted_keeps_its_number_and_unit(wikitext, expected):
    assert shown(wikitext) == expected


@cases("""
    {{height|m=1.79}} => 1.79 m (5 ft 10 1⁄2 in)
    {{height|ft=6|in=2}} => 6 ft 2 in (1.88 m)
    {{hands|16.2}} => 16.2 hands (66 inches, 168 cm)
    {{track gauge|760mm}} => 760 mm (2 ft 5 29⁄32 in)
    {{RailGauge|sg|allk=on}} => 1,435 mm (4 ft 8 1⁄2 in) standard gauge
    {{RailGauge|3ft}} => 3 ft (914 mm)
    {{km to mi|23|abbr=yes}} => 23 km (14 mi)
    {{pop density|9000|30|km2|sqmi}} => 300/km2 (777/sq mi)
    {{GRT|4100}} => 4,100 GRT
""")
def test_shorthands(wikitext, expected):
    assert shown(wikitext) == expected


def listed_codes():
    plain = [code.replace("*", "") for row in read_table("units.txt") if len(row) > 1 for code in row[0].split(", ")]
    return plain + [code for _, *codes in read_table("unit-targets.txt") for code in codes]


@pytest.mark.parametrize("value", [1, 10_000])
def test_every_listed_unit_converts_to_its_default_target(value):
    for code in listed_codes():
        unit = find_unit(code)
        targets = find_targets(unit.default_target(value))
        assert len(targets) == len(unit.default_target(value).split()), code
        assert all(convert_value(value, unit, units[-1]) is not None for units in targets), code
