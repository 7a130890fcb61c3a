import pytest
from hypothesis import given
from hypothesis import strategies as st

import pagegrain as pg

NAMES = ["Kettle", "Whisk", "Skillet", "Ladle", "Sieve", "Grater"]


def table(header, *lines):
    columns = header.split(",")
    return pg.Table(columns, [dict(zip(columns, line.split(","), strict=True)) for line in lines])


def told(changes, column="title"):
    return [(row["_change"], row[column], *(row.get("_changed") or ())) for row in changes]


def test_rows_are_new_changed_or_gone_with_the_old_value_beside_the_new():
    old = table("title,url,price", "Kettle,/1,$34", "Whisk,/2,$6", "Sieve,/3,$9")
    new = table("title,url,price", "Ladle,/4,$9", "Whisk,/2,$6", "Kettle,/1,$29")

    changes = old.diff(new)

    assert changes.columns == ["_change", "title", "url", "price", "price_old", "_changed"]
    assert [list(row.values()) for row in changes] == [
        ["new", "Ladle", "/4", "$9", None, None],
        ["changed", "Kettle", "/1", "$29", "$34", ["price"]],
        ["gone", "Sieve", "/3", "$9", None, None],
    ]
    assert changes.notes == ("1 new, 1 changed, 1 gone, 1 row the same. The key is url.",)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("https://a.example/x?id=1&utm_source=a&fbclid=1", "https://a.example/x?gclid=2&id=1"),
        ("/x;jsessionid=A1?b=2&a=1", "/x;jsessionid=B2?a=1&b=2"),
        ("5 minutes ago", "about an hour ago"),
        ("by Ana 3h ago | 2 replies", "by Ana 1 day ago | 2 replies"),
        ("vor 5 Minuten", "gestern"),
        ("il y a 2 heures", "il y a un jour"),
        ("hace 3 días", "hace 1 semana"),
        ("5 минут назад", "вчера в 10:15"),
        ("3分前", "2時間前"),
        ("2 days left", "5 hours 10 min left"),
        ("Posted yesterday", "Posted Mar 3"),
    ],
)
def test_trackers_and_the_passing_of_time_are_no_change(before, after):
    old, new = (pg.Table(["title", "x"], [{"title": "Tea", "x": cell}]) for cell in (before, after))

    assert old.diff(new).rows == []


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("/x?id=1", "/x?id=2"),
        ("5 minutes", "7 minutes"),
        ("Ships in 2 days", "Ships in 3 weeks"),
        ("2 days left", "Sold"),
        ("3h ago by Ana", "4h ago by Bo"),
        ("$5", ""),
    ],
)
def test_what_only_looks_like_them_is_a_change(before, after):
    old, new = (pg.Table(["title", "x"], [{"title": "Tea", "x": cell}]) for cell in (before, after))

    assert told(old.diff(new, key="title")) == [("changed", "Tea", "x")]


def test_a_parameter_that_differs_in_most_rows_is_ignored_and_named():
    def day(names, visit):
        return table("title,url", *(f"{n},/p?item={n}&at={at}&visit={visit}" for at, n in enumerate(names)))

    changes = day(NAMES[1:], "a").diff(day(NAMES, "b"))

    assert told(changes) == [("new", "Kettle")]
    assert "Ignored at, visit" in changes.notes[0]


def test_addresses_that_are_new_with_each_visit_are_no_key():
    old, new = (table("title,url", *(f"{name},/go/{visit}{name}" for name in NAMES)) for visit in "ab")

    assert told(old.diff(new)) == [("changed", name, "url") for name in NAMES]
    assert old.diff(new, ignore="url").rows == []


def test_a_title_that_comes_back_at_another_address_is_another_record():
    old = table("title,url", "Clerk,/1", "Cook,/2", "Nurse,/3")
    new = table("title,url", "Clerk,/4", "Baker,/5", "Pilot,/6")

    assert [row["_change"] for row in old.diff(new)] == ["new"] * 3 + ["gone"] * 3


@pytest.mark.parametrize(("name", "moved"), [("No.", []), ("rank", NAMES[1:])])
def test_a_rows_number_is_never_its_key_and_changes_only_if_it_is_a_rank(name, moved):
    old, new = (
        table(f"{name},title", *(f"{n},{title}" for n, title in enumerate(names, 1)))
        for names in (NAMES[1:], NAMES)
    )

    assert told(old.diff(new)) == [("new", "Kettle"), *(("changed", title, name) for title in moved)]


def test_two_columns_are_the_key_where_no_one_is_and_a_price_never():
    old = table("town,fuel,price", "Ayr,petrol,1.41", "Ayr,diesel,1.52", "Ely,petrol,1.43", "Ely,diesel,1.55")
    new = table("town,fuel,price", "Ayr,petrol,1.43", "Ayr,diesel,1.52", "Ely,petrol,1.44", "Ely,diesel,1.55")

    changes = old.diff(new)

    assert told(changes, "town") == [("changed", "Ayr", "price"), ("changed", "Ely", "price")]
    assert changes.notes[-1].endswith("The key is town, fuel.")


def test_with_no_key_rows_that_differ_only_in_amounts_are_paired():
    old, new = (table("title,price", "Tea,$4", f"Tea,{price}", "Pot,$9") for price in ("$6", "$7"))

    changes = old.diff(new)

    assert (told(changes), "Found no key" in changes.notes[-1]) == ([("changed", "Tea", "price")], True)


def test_a_given_key_overrules_and_must_exist():
    old, new = table("title,url", "Tea,/1"), table("title,url", "Tea,/2")

    assert told(old.diff(new, key="title")) == [("changed", "Tea", "url")]
    with pytest.raises(pg.InputError, match="not a column of both"):
        old.diff(new, key="sku")


def test_the_source_and_a_column_of_one_table_are_not_compared():
    changes = table("title,_source", "Tea,page-1").diff(table("title,stock,_source", "Tea,4,page-2"))

    assert (changes.rows, changes.notes[0]) == ([], "Did not compare what only one table has: stock.")


def test_columns_are_matched_in_any_case():
    assert told(table("TITLE,Price", "Tea,$4").diff(table("title,price", "Tea,$5"))) == [
        ("changed", "Tea", "price")
    ]


def test_tables_with_nothing_in_common_are_refused_unless_one_is_empty():
    with pytest.raises(pg.InputError, match="no column to compare"):
        table("title", "Tea").diff(table("name", "Tea"))

    assert told(pg.Table([], []).diff(table("title", "Tea"))) == [("new", "Tea")]


ROWS = st.lists(st.tuples(*[st.sampled_from(["", "a", "b", "c", "/x?p=1", "/y?p=2"])] * 3), max_size=8)


@given(ROWS, ROWS)
def test_the_differences_lead_from_the_old_rows_to_the_new(before, after):
    old, new = (table("a,b,c", *map(",".join, rows)) for rows in (before, after))

    rows = set(before)
    changes = old.diff(new)
    for row in changes:
        if row["_change"] != "new":
            rows.remove(tuple(row[f"{n}_old"] if n in (row.get("_changed") or ()) else row[n] for n in "abc"))
    rows |= {tuple(row[name] for name in "abc") for row in changes if row["_change"] != "gone"}

    assert rows == set(after)


def test_a_row_that_lacks_its_key_is_paired_by_the_next_best():
    lines = [f"K-{n},/{n},Kettle {n}" for n in range(20)]
    old, new = table("sku,url,title", *lines), table("sku,url,title", ",/0,Kettle 0", *lines[1:])

    assert told(old.diff(new)) == [("changed", "Kettle 0", "sku")]
    assert told(new.diff(old)) == [("changed", "Kettle 0", "sku")]
