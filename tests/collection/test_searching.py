import sqlite3
from contextlib import closing

from support.looks import article, example

import pagegrain as pg


def test_a_suspect_finds_the_page_that_it_copies(tmp_path):
    pg.index(tmp_path / "db", [example(name) for name in ("garlic", "bank", "restyled")])

    best, *others = pg.search(tmp_path / "db", example("suspect"))

    assert (best.source, best.title) == (example("bank").source, "Sign in to Alder Bank")
    assert best.comparison == pg.compare(example("bank"), example("suspect"))
    assert [match.comparison.similar for match in others] == [False, False]


def test_signatures_alone_pick_the_survivors_from_every_chunk(tmp_path, monkeypatch):
    monkeypatch.setattr("pagegrain.collection.index_file.CHUNK", 4)
    monkeypatch.setattr("pagegrain.collection.searching.BY_SIGNATURE", 0)
    pages = [article(f"{n}", design=2 if n in (1, 4, 10) else n % 2, topic=f"topic{n}") for n in range(11)]
    pg.index(tmp_path / "db", pages, workers=1)

    matches = pg.search(tmp_path / "db", article("query", design=2), limit=3)

    assert {match.source for match in matches} == {"1", "4", "10"}


def test_a_page_that_was_deleted_with_sql_is_not_found(tmp_path):
    pg.index(tmp_path / "db", article("gone"), article("kept", design=1))
    with closing(sqlite3.connect(tmp_path / "db")) as connection, connection:
        connection.execute("DELETE FROM pages WHERE source = 'gone'")

    assert [match.source for match in pg.search(tmp_path / "db", article("query"))] == ["kept"]


def test_an_empty_index_gives_no_matches(tmp_path):
    pg.index(tmp_path / "db")

    assert pg.search(tmp_path / "db", article("query")) == []
