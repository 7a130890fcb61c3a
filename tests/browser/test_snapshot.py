import json
from contextlib import suppress
from random import Random
from zipfile import ZipFile

import pytest
from support.looks import SAMPLES, example, texts

import pagegrain as pg


def edited(tmp_path, edit):
    with ZipFile(SAMPLES / "looks-1.snapshot") as sample, ZipFile(tmp_path / "edited", "w") as copy:
        stored = json.loads(sample.read("snapshot.json"))
        edit(stored)
        copy.writestr("snapshot.json", json.dumps(stored))
        copy.writestr("screenshot.jpg", sample.read("screenshot.jpg"))
    return tmp_path / "edited"


def test_a_snapshot_loads_as_it_was_saved(tmp_path):
    example("bank").save(tmp_path / "bank.snapshot")

    assert pg.Snapshot.load(tmp_path / "bank.snapshot") == example("bank")


def test_version_1_still_loads():
    snapshot = pg.Snapshot.load(SAMPLES / "looks-1.snapshot")

    assert (snapshot.title, snapshot.viewport, texts(snapshot)[0]) == (
        "Sign in to Alder Bank",
        (1200, 600),
        "Alder Bank",
    )


def test_a_newer_version_asks_for_an_upgrade(tmp_path):
    with pytest.raises(pg.InputError, match=r"version 99.*Upgrade"):
        pg.Snapshot.load(edited(tmp_path, lambda stored: stored.update(version=99)))


@pytest.mark.parametrize(
    "edit",
    [
        lambda stored: stored.pop("boxes"),
        lambda stored: stored.update(viewport=[0, 0]),
        lambda stored: stored["boxes"][1].update(parent=1),
        lambda stored: stored["boxes"][1].update(rect=[0, 0, '1"><b>', 5]),
        lambda stored: stored["boxes"][1].update(text=7),
        lambda stored: stored["styles"][0].update(size=float("nan")),
        lambda stored: stored["styles"][0].update(colour=[0, 0, 900]),
    ],
)
def test_a_damaged_description_is_refused(edit, tmp_path):
    with pytest.raises(pg.InputError, match="damaged"):
        pg.Snapshot.load(edited(tmp_path, edit))


@pytest.mark.parametrize("length", [0, 40, 2000])
def test_a_file_that_is_cut_short_is_refused(length, tmp_path):
    (tmp_path / "cut").write_bytes((SAMPLES / "looks-1.snapshot").read_bytes()[:length])

    with pytest.raises(pg.InputError, match="damaged"):
        pg.Snapshot.load(tmp_path / "cut")


def test_version_2_still_loads():
    snapshot = pg.Snapshot.load(SAMPLES / "looks-2.snapshot")

    assert (snapshot.address, len(snapshot.strips)) == ("/", 1)
    assert [form.action for form in snapshot.forms] == ["/in"]
    assert [bool(box.digest) for box in snapshot.boxes if box.kind == "image"] == [True]


def test_a_description_with_any_values_is_refused_or_can_be_compared(tmp_path):
    with ZipFile(SAMPLES / "looks-2.snapshot") as sample:
        parts = {name: sample.read(name) for name in sample.namelist()}
    sound, random, compared = pg.Snapshot.load(SAMPLES / "looks-2.snapshot"), Random(0), 0
    values = [None, -1, 0, 2, 2**30, 0.5, "", "text", "http://[", [], [0, 0, 2**30, 2**30], {}]
    for _ in range(150):
        stored = json.loads(parts["snapshot.json"])
        owner = random.choice([stored, *stored["forms"], *stored["boxes"], random.choice(stored["styles"])])
        owner[random.choice(sorted(owner))] = random.choice(values)
        with ZipFile(tmp_path / "edited", "w") as copy:
            for name, part in (parts | {"snapshot.json": json.dumps(stored)}).items():
                copy.writestr(name, part)
        with suppress(pg.InputError):
            pg.find_changes(sound, pg.Snapshot.load(tmp_path / "edited"))
            compared += 1

    assert 20 < compared < 150
