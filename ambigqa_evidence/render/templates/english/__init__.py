"""Handlers for the common templates of English Wikipedia. A family is a file, which ends with all its names.

    ages           {{age|1802|7|2|1860|6|1}} gives 57
    blocks         {{hlist|Oars|Sails}} gives Oars · Sails
    cells          {{nom}} gives Nominated
    countries      {{fb|SUI}} gives Switzerland
    dates          {{as of|2006|9}} gives As of September 2006
    east_asian     {{nihongo|Harbour|港|minato}} gives Harbour (港, minato)
    entertainment  {{vgr|JP|1999}} gives JP: 1999
    languages      {{langx|cy|porth}} gives Welsh: porth
    links          {{ill|Orlen Mill|fr}} gives Orlen Mill
    measurements   {{convert|23|km}} gives 23 kilometres (14 mi)
    money          {{US$|12500}} gives US$12,500
    numbers        {{frac|3|2|7}} gives 3 2⁄7
    places         {{coord|12.5|-7.25}} gives 12.5°N 7.25°W
    references     {{harvtxt|Quillet|1931}} gives Quillet (1931)
    science        {{chem|H|2|O}} gives H2O
    ships          {{HMAS|Orlen|F12}} gives HMAS Orlen (F12)
    sports         {{nbay|1988}} gives 1988–89
    typography     {{sic|Ofice}} gives Ofice [sic]

`tables/` has those that build tables and infoboxes, and `silence.py` those that give no prose.

There is one version of each template. Wikipedia's wording drifts ("translit." became "romanized:"), and handlers mostly
follow the recent form, whatever the dump's age. The wording of many rarer ones has not been compared with Wikipedia's.
Units' sizes, default targets and rounding follow its Module:Convert, and ages its Module:Age.
"""
