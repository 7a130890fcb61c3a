from contextlib import closing, suppress
from dataclasses import replace
from random import Random

import pytest
from support.looks import EXAMPLES, browser, texts
from support.warcs import compressed, record, response, wacz

import pagegrain as pg
from pagegrain.browser.replay import Replay
from pagegrain.collection.capturing import snapshot_of, tasks_for

SITE = "https://site.example"
CSS = {"Content-Type": "text/css"}


def on(day):
    return {"WARC-Date": f"2025-01-{day:02}T00:00:00Z"}


def drawn(*names):
    return [snapshot_of(task, browser()) for task in tasks_for(map(str, names), None, ())]


def written(path, *records):
    path.write_bytes(compressed(records))
    return path


def sizes(snapshot):
    return {box.text.strip(): box.style.size for box in snapshot.boxes if box.text.strip()}


@pytest.mark.parametrize("name", ["site.warc.gz", "site.wacz"])
def test_a_page_from_an_archive_equals_the_page_from_files(name, tmp_path):
    kinds = {"garlic.html": "text/html", "journal.css": "text/css", "hills.svg": "image/svg+xml"}
    warc = compressed(
        response(f"{SITE}/{file}", (EXAMPLES / file).read_bytes(), {"Content-Type": kind})
        for file, kind in kinds.items()
    )
    (tmp_path / name).write_bytes(wacz(warc) if name.endswith(".wacz") else warc)

    (archived,), saved = drawn(tmp_path / name), browser().capture(EXAMPLES / "garlic.html")

    assert (archived.source, archived.missing) == (f"{SITE}/garlic.html", ())
    assert archived.screenshot == saved.screenshot
    assert saved.boxes == tuple(
        replace(box, link=box.link.removeprefix(SITE), source=box.source.removeprefix(SITE))
        for box in archived.boxes
    )


def test_a_sheet_is_the_nearest_in_time_through_redirects_revisits_and_other_queries(tmp_path, server):
    sheets = ["near.css", "moved.css", "again.css", "all.css?part=d&v=9", server.url("/live.css")]
    page = "".join(f'<link rel="stylesheet" href="{sheet}">' for sheet in sheets)
    page += "".join(f'<p id="{name}">{name}' for name in "abcd")
    refers = {"WARC-Refers-To-Target-URI": f"{SITE}/first.css", "WARC-Refers-To-Date": on(1)["WARC-Date"]}
    archive = written(
        tmp_path / "site.warc.gz",
        response(f"{SITE}/", page, warc_headers=on(10)),
        *(
            response(f"{SITE}/near.css", f"#a {{ font-size: {10 + day}px }}", CSS, warc_headers=on(day))
            for day in (1, 11, 30)
        ),
        response(f"{SITE}/near.css", "Busy", status="503 Busy", warc_headers=on(10)),
        response(f"{SITE}/moved.css", "", {"Location": "/new/b.css"}, status="301 Moved"),
        response(f"{SITE}/new/b.css", '@import "beside.css";', CSS),
        response(f"{SITE}/new/beside.css", "#b { font-size: 22px }", CSS),
        response(f"{SITE}/first.css", "#c { font-size: 23px }", CSS, warc_headers=on(1)),
        record("revisit", f"{SITE}/again.css", headers=refers | on(10)),
        response(f"{SITE}/all.css?part=x&v=1", "#d { font-size: 9px }", CSS),
        response(f"{SITE}/all.css?part=d&v=1", "#d { font-size: 24px }", CSS),
    )

    (snapshot,) = drawn(archive)

    assert sizes(snapshot) == {"a": 21, "b": 22, "c": 23, "d": 24}
    assert (snapshot.missing, server.paths) == ((server.url("/live.css"),), [])


def test_a_page_is_picked_by_its_address_and_its_time(tmp_path):
    archive = written(
        tmp_path / "site.warc.gz",
        response(f"{SITE}/", "<p>Home"),
        response(f"{SITE}/old", "", {"Location": "/news"}, status="301 Moved"),
        response(f"{SITE}/news", "<p>Late", warc_headers=on(20)),
        response(f"{SITE}/news", "<p>Early", warc_headers=on(2)),
    )

    assert [texts(page) for page in drawn(archive)] == [["Home"], ["Late"]]
    assert texts(browser().capture(f"{archive}#20250105/{SITE}/old")) == ["Early"]
    with pytest.warns(UserWarning, match="the first of 2 pages"):
        assert texts(browser().capture(archive)) == ["Home"]
    with pytest.raises(pg.InputError, match=f"holds no page {SITE}/gone. Name one that it has"):
        drawn(f"{archive}#/gone")


def test_a_page_that_was_served_as_xhtml_is_drawn_as_that(tmp_path):
    markup = '<html xmlns="http://www.w3.org/1999/xhtml"><head><title/></head><body>Shown</body></html>'
    archive = written(
        tmp_path / "a.warc.gz", response(f"{SITE}/", markup, {"Content-Type": "application/xhtml+xml"})
    )

    assert texts(browser().capture(archive)) == ["Shown"]


def test_a_revisit_finds_its_body_in_another_archive_or_says_that_it_cannot(tmp_path):
    first = written(tmp_path / "1.warc.gz", response(f"{SITE}/", "<p>Home", warc_headers=on(1)))
    head = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n"
    second = written(tmp_path / "2.warc.gz", record("revisit", f"{SITE}/", head, on(2)))

    assert [texts(page) for page in drawn(first, second)] == [["Home"]]
    with pytest.raises(pg.InputError, match="only as a revisit"):
        drawn(second)


def test_a_page_that_is_cut_short_is_named_and_an_archive_with_none_is_refused(tmp_path):
    cut = written(tmp_path / "cut.warc.gz", response(f"{SITE}/", "<p>Ho", {"Content-Length": 90}))
    styles = written(tmp_path / "styles.warc.gz", response(f"{SITE}/a.css", "p {}", CSS))

    with pytest.warns(UserWarning, match=f"Only a part of {SITE}/ is archived"):
        tasks_for([cut], None, ())
    with pytest.raises(pg.InputError, match="holds no web page"):
        tasks_for([styles], None, ())


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_damaged_archive_gives_answers_or_an_error_of_ours(tmp_path):
    sound = (
        response(f"{SITE}/", "<p>Home")
        + response(f"{SITE}/a.css?v=1", "", {"Location": "http://[b/../b.css"}, status="302 Found")
        + record("revisit", f"{SITE}/b.css", headers={"WARC-Refers-To-Target-URI": f"{SITE}/"})
    )
    random, read = Random(0), 0
    for number in range(150):
        data = bytearray(sound)
        for _ in range(3):
            data[random.randrange(len(data))] = random.choice(b"\0\xff\n :/[%#?9")
        (path := tmp_path / f"{number}.warc").write_bytes(data)
        with suppress(pg.PagegrainError), closing(Replay([str(path)])) as replay:
            for name in ("a.css", "b.css"):
                replay.find(f"{SITE}/{name}", 0)
            read += sum(bool(replay.page(task.archived.entry)) for task in tasks_for([path], None, ()))

    assert 50 < read < 150
