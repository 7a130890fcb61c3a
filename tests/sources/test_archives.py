import gzip
import tracemalloc
from dataclasses import replace
from random import Random
from zipfile import ZIP_DEFLATED

import pytest
from support.warcs import arc, chunked, compressed, record, response, wacz, zipped

from pagegrain import InputError
from pagegrain.sources.archives import Archive
from pagegrain.sources.crawls import cut, files_of, read
from pagegrain.sources.storage import Place

URL = "https://a.example/"
BODIES = {f"{URL}{number}": b"<p>Page %d</p>\n" % number for number in range(4)}
WARC = [response(url, body) for url, body in BODIES.items()]
MESSAGES = {url: b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n" + body for url, body in BODIES.items()}
FORMS = {
    "warc": b"".join(WARC),
    "warc.gz": compressed(WARC),
    "solid warc": gzip.compress(b"".join(WARC), mtime=0),
    "arc": b"".join(arc(MESSAGES)),
    "arc 2": b"".join(arc(MESSAGES, version=2)),
    "arc.gz": compressed(arc(MESSAGES)),
    "solid arc": gzip.compress(b"".join(arc(MESSAGES)), mtime=0),
    "wacz": wacz(compressed(WARC[:3]), WARC[3]),
    "deflated wacz": wacz(b"".join(WARC[:3]), compressed(WARC[3:]), compression=ZIP_DEFLATED),
    "wacz of a solid warc": wacz(gzip.compress(b"".join(WARC), mtime=0)),
    "wacz of several": zipped({"a.wacz": wacz(compressed(WARC[:1])), "b.wacz": wacz(compressed(WARC[1:]))}),
}
LONG = " ".join(map(str, range(5000))).encode()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "crawl"


def answers_in(path, content):
    path.write_bytes(content)
    with Archive(path) as archive:
        answers = list(archive)
        assert [archive.at(one.offset) for one in answers] == [replace(one, method="") for one in answers]
        return [archive.resolved(answer) for answer in answers]


def captures_in(path):
    [whole] = files_of(str(path), leave_out=lambda place: False)
    parts = cut(whole._replace(start=0), 2, Place(f"{path}.spare"))
    return [capture for _, capture in read(part for part, _ in parts)]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_archive_gives_its_answers_whatever_its_name(path, form):
    answers = answers_in(path, FORMS[form])

    assert [(answer.url, answer.body) for answer in answers] == list(BODIES.items())
    assert {(answer.status, answer.media_type) for answer in answers} == {(200, "text/html")}
    assert answers[0].date == (
        "2005-06-14T07:01:59Z" if "arc" in form.split(".")[0].split() else "2025-01-01T00:00:00Z"
    )
    assert [part.start for part in files_of(str(path), leave_out=bool)] == [0]
    assert [(capture.source, capture.page.content) for capture in captures_in(path)] == list(BODIES.items())


def test_a_wacz_is_read_without_being_cut_first(path):
    path.write_bytes(FORMS["wacz"])
    assert [capture.source for _, capture in read(files_of(str(path), leave_out=bool))] == list(BODIES)


def test_an_arc_record_may_lack_http_headers_and_have_spaces_in_its_address(path):
    [answer] = answers_in(path, b"".join(arc({f"{URL}a b": b"<p>Old</p>", "dns:a.example": b"20050614"})))
    assert (answer.url, answer.media_type, answer.body) == (f"{URL}a b", "text/html", b"<p>Old</p>")


def test_an_arc_file_is_read_on_after_damage(path):
    notes, first, second, *rest = arc(MESSAGES)
    answers = answers_in(path, b"".join([notes, first, second[:-20], *rest]))
    assert [bool(answer.damage) for answer in answers] == [False, True, False, False]


def test_a_wacz_that_broke_off_gives_what_it_has_and_says_so(path):
    answers = answers_in(path, FORMS["wacz"][:-100])

    assert [answer.body for answer in answers if not answer.damage] == list(BODIES.values())
    assert answers[-1].damage


@pytest.mark.parametrize(
    ("stored", "shortfall"),
    [
        (response(URL, LONG[:9000], {"Content-Length": len(LONG)}), "broke off"),
        (response(URL, chunked(LONG, 4000)[:9000], {"Transfer-Encoding": "chunked"}), "broke off"),
        (response(URL, gzip.compress(LONG)[:5000], {"Content-Encoding": "gzip"}), "broke off"),
        (response(URL, LONG[:9000], {"Content-Range": "bytes 0-8999/9001"}, status="206 Part"), "206"),
    ],
    ids=["body", "chunks", "gzip", "range"],
)
def test_a_part_of_a_body_is_kept_with_a_warning(path, stored, shortfall):
    [answer] = answers_in(path, stored)

    assert LONG.startswith(answer.body)
    assert 8000 < len(answer.body) < len(LONG)
    assert shortfall in answer.shortfall
    assert captures_in(path)[0].remark == f"{answer.shortfall} Rows may be missing."


@pytest.mark.parametrize(
    "stored",
    [
        response(URL, LONG, {"Content-Range": f"bytes 0-{len(LONG) - 1}/{len(LONG)}"}, status="206 Part"),
        response(URL, gzip.compress(LONG[:99]) + gzip.compress(LONG[99:]), {"Content-Encoding": "gzip"}),
        response(URL, gzip.compress(gzip.compress(LONG)), {"Content-Encoding": "gzip, gzip"}),
        response(URL, b"HTTP/1.1 200 OK\r\n\r\n" + LONG, status="103 Early Hints"),
    ],
    ids=["all of a range", "members", "twice", "early hints"],
)
def test_a_whole_body_has_no_warning(path, stored):
    [answer] = answers_in(path, stored)
    assert (answer.body, answer.shortfall, answer.status // 100) == (LONG, "", 2)


def test_an_endless_header_is_damage_and_takes_little_memory(path):
    endless = gzip.compress(b"WARC/1.0\r\nX: " + b"a" * 30_000_000, 1)
    tracemalloc.start()
    answers = answers_in(path, endless + compressed(WARC[:1]))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()

    assert [bool(answer.damage) for answer in answers] == [True, False]
    assert peak < 10_000_000


@pytest.mark.parametrize(
    "reference",
    [
        {"WARC-Refers-To": "<urn:uuid:1>"},
        {"WARC-Payload-Digest": "sha1:A"},
        {"WARC-Refers-To-Target-URI": URL, "WARC-Refers-To-Date": "2025-01-01T00:00:00Z"},
    ],
    ids=["id", "digest", "address and date"],
)
@pytest.mark.parametrize("message", [b"", b"HTTP/1.1 304 Not Modified\r\nETag: 1\r\n\r\n"])
def test_a_revisit_is_given_the_body_that_it_stands_for(path, reference, message):
    first = response(
        URL, "old", warc_headers={"WARC-Record-ID": "<urn:uuid:1>", "WARC-Payload-Digest": "sha1:A"}
    )
    second = response(URL, "new", warc_headers={"WARC-Date": "2025-02-01T00:00:00Z"})
    revisit = record("revisit", URL, message, {"WARC-Date": "2025-03-01T00:00:00Z", **reference})

    last = answers_in(path, first + second + revisit)[-1]

    assert (last.status, last.media_type, last.body, last.date[:7]) == (200, "text/html", b"old", "2025-03")
    assert answers_in(path, second + revisit)[-1].revisit is not None


def test_an_answer_has_the_method_of_its_request_on_either_side(path):
    stored = [
        record("request", URL, b"GET / HTTP/1.1\r\n\r\n", {"WARC-Record-ID": "<urn:uuid:1>"}),
        response(URL, "1", warc_headers={"WARC-Concurrent-To": "<urn:uuid:1>"}),
        response(URL, "2", warc_headers={"WARC-Record-ID": "<urn:uuid:2>"}),
        record("request", URL, b"POST / HTTP/1.1\r\n\r\npage=2", {"WARC-Concurrent-To": "<urn:uuid:2>"}),
        response(URL, "3"),
    ]
    assert [answer.method for answer in answers_in(path, b"".join(stored))] == ["GET", "POST", ""]


def test_a_missing_archive_is_an_error(path):
    with pytest.raises(InputError, match="No such file"):
        Archive(path)


@pytest.mark.parametrize("form", FORMS)
def test_a_mangled_archive_gives_answers_or_our_error(path, form):
    random = Random(form)
    for _ in range(40):
        content = bytearray(FORMS[form])
        for _ in range(random.randint(1, 3)):
            place = random.randrange(len(content))
            content[place : place + random.choice([1, 1, 1, 30])] = random.randbytes(random.choice([0, 1, 1]))
        try:
            answers = answers_in(path, content)
        except InputError:
            continue
        assert answers
        assert captures_in(path)
