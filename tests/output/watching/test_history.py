import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import pagegrain as pg

SAMPLE = Path(__file__).parents[2] / "samples" / "watch-1.db"


def shop(**prices):
    rows = [{"title": name, "price": price, "tags": ["new", name]} for name, price in prices.items()]
    return pg.Table(["title", "price", "tags"], rows)


def query(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "watch.db"


def test_each_record_is_kept_once_with_when_it_was_seen_and_its_earlier_values(path):
    for day in (shop(Tea=4, Pot=9), shop(Tea=5, Cup=2), shop(Pot=9, Tea=6.5)):
        day.save(path, append=True)

    first, second, third = (seen for (seen,) in query(path, SEEN))
    assert query(path, "SELECT title, price, _first_seen, _last_seen FROM records") == [
        ("Tea", 6.5, first, third),
        ("Pot", 9, first, third),
        ("Cup", 2, second, second),
    ]
    assert query(path, "SELECT * FROM records_history") == [
        (1, "price", 4, 5, second),
        (1, "price", 5, 6.5, third),
    ]
    assert pg.Table.load(path).rows == shop(Tea=6.5, Pot=9).rows


SEEN = "SELECT _first_seen FROM records UNION SELECT _last_seen FROM records ORDER BY 1"


def test_a_record_that_a_run_shows_twice_is_kept_once(path):
    pg.Table(["title", "_source"], [{"title": "Tea", "_source": page} for page in "12"]).save(
        path, append=True
    )

    assert query(path, "SELECT title FROM records") == [("Tea",)]


def test_columns_may_come_and_go_and_have_any_name(path):
    pg.Table(["title", "_id", "a"], [{"title": "Tea", "_id": "x", "a": "1"}]).save(path, append=True)
    pg.Table(["title", "_id", 'b"'], [{"title": "Tea", "_id": "x", 'b"': "2"}]).save(path, append=True)

    assert pg.Table.load(path).rows == [{"title": "Tea", "_id_2": "x", "a": "1", 'b"': "2"}]
    assert query(path, "SELECT * FROM records_history") == []


def test_a_given_key_holds_for_later_runs(path):
    shop(Tea=4).save(path, append=True, key="price")
    shop(Pot=4).save(path, append=True)

    assert query(path, "SELECT _id, title FROM records") == [(1, "Pot")]


@pytest.mark.parametrize(
    ("later", "options", "message"),
    [
        (shop(Cup=2), {}, "would be lost"),
        (shop(Cup=2), {"append": True, "key": "sku"}, "not a column"),
        (pg.Table(["word"], [{"word": "Log in"}]), {"append": True}, "no column in common"),
    ],
)
def test_a_run_that_would_harm_a_watch_changes_nothing(path, later, options, message):
    shop(Tea=4).save(path, append=True)
    before = path.read_bytes()

    with pytest.raises(pg.PagegrainError, match=message):
        later.save(path, **options)

    assert path.read_bytes() == before


def test_a_plain_table_is_not_appended_to_but_can_stand_beside_a_watch(path):
    shop(Tea=4).save(path)

    with pytest.raises(pg.OutputError, match="not written with --append"):
        shop(Tea=5).save(path, append=True)
    shop(Tea=5).save(path, append=True, table="watched")

    assert [pg.Table.load(path, table=name).rows[0]["price"] for name in ("records", "watched")] == [4, 5]


def test_a_watch_of_version_1_goes_on_and_a_newer_one_is_refused(path):
    shutil.copy(SAMPLE, path)

    shop(Tea=6, Pot=9).save(path, append=True)

    assert query(path, "SELECT title, price FROM records") == [("Tea", 6), ("Pot", 9), ("Cup", 2)]
    assert query(path, "SELECT old, new FROM records_history") == [(4, 5), (5, 6)]
    query(path, "UPDATE _pagegrain_watches SET version = 2")
    with pytest.raises(pg.InputError, match="Upgrade"):
        shop(Tea=7).save(path, append=True)
