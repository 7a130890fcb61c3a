import pickle
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from click.testing import CliRunner
from support.looks import article, example
from support.sign_ins import sign_in

import pagegrain as pg
from pagegrain.cli.main import main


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


@pytest.mark.parametrize(
    ("name", "options", "status", "said"),
    [
        ("Quayside", "--copies", 0, "Both are called “Quayside”."),
        ("Ledgerly", "", 0, "is a copy of none of these"),
        ("Ledgerly", "--copies", 1, "is a copy of no page"),
    ],
)
def test_the_command_tells_a_copy_from_a_page_that_is_only_alike(
    tmp_path, monkeypatch, name, options, status, said
):
    monkeypatch.chdir(tmp_path)
    pg.index("db", sign_in("Quayside"))
    sign_in(name).save("suspect.snapshot")

    result = CliRunner().invoke(main, f"search db suspect.snapshot {options}")

    assert (result.exit_code, said in result.stderr) == (status, True)


def test_a_match_gives_its_evidence_after_the_index_is_gone_and_in_another_process(tmp_path):
    pg.index(tmp_path / "db", sign_in("Quayside"))
    (match,) = pg.search(tmp_path / "db", sign_in("Quayside", action="https://thief.example/"))
    (tmp_path / "db").unlink()

    sent = pickle.loads(pickle.dumps(match)).comparison

    assert sent.copy
    assert (
        sent.evidence
        == pg.compare(sign_in("Quayside"), sign_in("Quayside", action="https://thief.example/")).evidence
    )


def test_a_copy_is_listed_though_pages_that_are_only_alike_score_above_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    copied = replace(sign_in("Quayside", note="Harbour dues are paid here. " * 4), source="copied")
    pg.index("db", copied, replace(sign_in("Ledgerly"), source="alike"))
    sign_in("Quayside").save("suspect.snapshot")

    result = CliRunner().invoke(main, "search db suspect.snapshot --copies --limit 1")

    assert pg.search("db", sign_in("Quayside"))[0].source == "alike"
    assert (result.exit_code, result.stdout.split()[-1]) == (0, "copied")
