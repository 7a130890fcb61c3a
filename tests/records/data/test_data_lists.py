import json
import random

import pytest

import pagegrain as pg
from pagegrain.records.data.documents import embedded_documents, whole_document
from pagegrain.records.data.flattening import flatten, values_at
from pagegrain.records.data.keeping import worth_keeping
from pagegrain.records.data.keys import short_names
from pagegrain.records.data.locator import DataLocator
from pagegrain.records.data.ranking import rank_data
from pagegrain.sources.loading import load
from pagegrain.sources.markup import parse

NAMES = ["Enamel kettle", "Wire whisk", "Oak board", "Tin mug", "Bread knife", "Linen cloth"]
GOODS = [{"title": name, "price": 10 + number, "url": f"/p/{number}"} for number, name in enumerate(NAMES)]
FACETS = [{"name": "Maker", "values": [{"label": f"Maker {n}", "count": n} for n in range(80)]}]
MENU = [{"title": f"Section {n}", "url": f"/s/{n}"} for n in range(25)]
WORDS = {f"message{n}": {"en": f"Say {n} now", "de": f"Sag {n} jetzt"} for n in range(60)}


def documents(value):
    return [whole_document(load(json.dumps(value)))]


def best(value):
    return rank_data(documents(value))[0]


def rows(value):
    return pg.extract(json.dumps(value)).rows


def test_results_win_over_longer_facets_menus_and_translations():
    found = best({"a": FACETS, "b": MENU, "c": WORDS, "d": {"e": GOODS}})

    assert found.candidate.where == "d.e[]"
    assert found.confidence > 0.5


def test_the_menu_of_a_page_is_no_sure_list():
    page = parse(load(f"<script>state = {json.dumps({'menu': MENU, 'facets': FACETS})}</script>"))

    assert rank_data(embedded_documents(page))[0].confidence < 0.5


@pytest.mark.parametrize(
    "value",
    [
        GOODS,
        {"edges": [{"cursor": f"c{n}", "node": one | {"__typename": "Good"}} for n, one in enumerate(GOODS)]},
        {"state": json.dumps({"goods": GOODS})},
        [list(GOODS[0]), *[list(one.values()) for one in GOODS]],
        {"columns": [{"name": key} for key in GOODS[0]], "rows": [list(one.values()) for one in GOODS]},
        {"about": {"view": {"columns": list(GOODS[0])}}, "data": [list(one.values()) for one in GOODS]},
        {key: [one[key] for one in GOODS] for key in GOODS[0]},
        [GOODS[:3], GOODS[3:]],
        [*GOODS[:2], {"slot": "advert", "size": 3}, *GOODS[2:]],
    ],
    ids=[
        "array",
        "edges",
        "in a string",
        "header row",
        "header beside",
        "header in a description",
        "columns",
        "pages",
        "with an advert",
    ],
)
def test_one_list_gives_one_table_however_it_is_packed(value):
    assert rows(value) == [one | {"price": str(one["price"])} for one in GOODS]


def test_a_maps_keys_are_a_column():
    assert rows({f"g{100 + n}": one for n, one in enumerate(GOODS)})[1] == {
        "key": "g101",
        "title": "Wire whisk",
        "price": "11",
        "url": "/p/1",
    }


def test_a_reply_with_only_plain_values_gives_a_row_for_each():
    rates = {"AUD": 1.5, "CAD": 1.4, "CHF": 0.9, "GBP": 0.8, "JPY": 160}

    assert rows({"base": "EUR", "rates": rates}) == [{"key": k, "value": str(v)} for k, v in rates.items()]
    assert rows({"names": NAMES}) == [{"value": name} for name in NAMES]
    assert rows({"names": NAMES * 5, "goods": GOODS}) == rows(GOODS)


def test_the_fields_of_one_thing_are_no_list():
    with pytest.raises(pg.NoRecordsError):
        rows({"name": "Kettle", "maker": "Arden", "town": "Leeds", "colour": "red", "code": "KS"})


def test_of_two_like_lists_the_one_beside_a_count_of_pages_wins():
    others = [one | {"title": f"Old {one['title']}"} for one in GOODS]

    assert best({"a": {"b": others}, "c": {"d": GOODS, "totalPages": 7}}).candidate.where == "c.d[]"


def test_a_point_on_a_map_is_a_longitude_and_a_latitude():
    features = [
        {"properties": {"name": name}, "geometry": {"type": "Point", "coordinates": [n + 0.5, 50.5 - n]}}
        for n, name in enumerate(NAMES)
    ]

    row = rows({"features": features})[0]

    assert (row["longitude"], row["latitude"]) == ("0.5", "50.5")


def test_a_key_that_is_clear_is_not_renamed_for_a_part_of_it():
    people = [{"firstname": n.split()[0] + " Jo", "surname": n.split()[1], "job": {"pay": 3}} for n in NAMES]

    assert list(rows(people)[0])[:2] == ["firstname", "surname"]


def test_groups_are_one_list_and_give_their_names():
    table = rows([{"shelf": "Top", "goods": GOODS[:3]}, {"shelf": "Low", "goods": GOODS[3:]}])

    assert [(row["title"], row["group_shelf"]) for row in table] == list(
        zip(NAMES, ["Top"] * 3 + ["Low"] * 3, strict=True)
    )


def test_records_win_over_their_own_parts():
    goods = [one | {"sizes": [{"size": size, "left": n} for n, size in enumerate("SML")]} for one in GOODS]

    assert best(goods).candidate.where == "[]"


def test_a_nested_record_is_flattened_to_what_a_reader_wants():
    def record(n):
        return {
            "__typename": "Flat",
            "title": {"rendered": f"Flat <b>{n}</b> &amp; garden"},
            "titleCopy": f"Flat <b>{n}</b> &amp; garden",
            "tracking": {"slot": n},
            "author": {"name": f"Agent {n}"},
            "images": [{"url": f"/{n}-{size}.jpg", "width": size + n} for size in (100, 200)],
            "attributes": [{"name": "rooms", "value": n}, {"name": "area", "value": f"{40 + n} m²"}][
                :: n % 2 * 2 - 1
            ],
            "tags": ["quiet", f"floor {'abcdef'[n]}"],
            "note": [{"text": "Close to "}, {"text": f"stop {n}"}],
            "share": 1e-7 * 2**n,
        }

    assert rows(list(map(record, range(6))))[0] == {
        "title": "Flat 0 & garden",
        "author": "Agent 0",
        "image": "/0-100.jpg",
        "area": "40 m²",
        "rooms": "0",
        "tags": ["quiet", "floor a"],
        "note": "Close to stop 0",
        "share": "0.0000001",
    }


def test_half_a_character_and_a_query_survive_as_text():
    assert rows([{"a": "x\ud83d", "b": "https://example.org/?a=1&copy=2"}]) == [
        {"a": "x\ufffd", "b": "https://example.org/?a=1&copy=2"}
    ]


def test_entities_that_all_refer_to_one_another_give_a_table_of_bounded_size():
    references = [{"__ref": f"Good:{n}"} for n in range(30)]
    cache = {f"Good:{n}": {"title": f"Good no. {n}", **dict.fromkeys("abc", references)} for n in range(30)}

    fields = flatten(best(cache).candidate.entries)

    assert fields[1].found == [(n, f"Good no. {n}") for n in range(30)]
    assert sum(len(one.found) for one in fields) < 100_000


def test_a_locator_finds_a_short_an_empty_and_a_moved_list_and_no_other():
    locator = DataLocator.of(best({"menu": MENU, "a1": GOODS}).candidate)

    def count(value):
        found, _ = locator.find(documents(value))
        return found and len(found.entries)

    assert count({"menu": MENU, "a1": GOODS[:1]}) == 1
    assert count({"menu": MENU, "a1": []}) == 0
    assert count({"menu": MENU, "b2": GOODS[:4]}) == 4
    assert count({"menu": MENU, "b2": []}) is None
    assert count({"a1": FACETS}) is None


def random_value(chance, depth):
    kind = chance.random() * (1 if depth else 0.4)
    if kind < 0.4:
        return chance.choice([None, True, 0, 1.5, "", "a", "b ", "7 m", "/a.png", "<p>x</p>"])
    if kind < 0.7:
        return [random_value(chance, depth - 1) for _ in range(chance.randrange(5))]
    keys = chance.sample(
        ["name", "value", "url", "columns", "12", "34", "", "*", "..", "+", "@key", 'a({"b":1})'],
        chance.randrange(4),
    )
    return {key: random_value(chance, depth - 1) for key in keys}


def test_a_fields_path_reads_the_values_that_it_was_made_from():
    chance = random.Random(1)
    checked = 0
    for _ in range(300):
        for ranked in rank_data(documents({"all": [random_value(chance, 4) for _ in range(4)]})):
            entries = ranked.candidate.entries
            fields = flatten(entries)
            names = short_names([one.path for one in worth_keeping(fields, len(entries))])
            assert len(set(names)) == len(names)
            assert all(names)
            assert [values_at(entries, one.path) for one in fields] == [one.found for one in fields]
            checked += len(fields)
    assert checked > 1000


def test_any_json_gives_our_own_error_or_a_table_that_its_saved_wrapper_gives_again():
    chance = random.Random(2)
    tables = 0
    for number in range(150):
        text = json.dumps({"all": [random_value(chance, 4) for _ in range(4)]})
        try:
            table = pg.extract(text, all_columns=number % 2 == 0)
        except pg.NoRecordsError:
            continue
        assert pg.Wrapper.from_json(table.wrapper.to_json()).apply(text).rows == table.rows, text
        tables += 1
    assert tables > 80
