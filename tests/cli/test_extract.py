import gzip
import json
import shlex
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from support.commands import column, run
from support.joinery import NAMES, card, document, list_page, stock
from support.server import Reply
from support.sites import shop_page

from pagegrain.sources import fetching

ARTICLE = "<h1>About us</h1><p>We have made furniture by hand since the mill closed.</p>"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for number in (1, 2):
        Path(f"{number}.html").write_text(list_page(number), "utf-8")


@pytest.fixture
def server(server, monkeypatch):
    monkeypatch.setattr(fetching, "FIRST_WAIT", 0)
    stock(server)
    return server


def test_a_file_gives_csv_and_says_nothing_else():
    done = run("extract", "1.html", "--base-url", "https://shop.example/list")

    assert (done.exit_code, done.stderr) == (0, "")
    assert done.stdout.splitlines()[:2] == [
        "title,url,summary,price",
        "Oak stool,https://shop.example/item/0,From batch 3.,£20.50",
    ]


@pytest.mark.parametrize("arguments", [(), ("-",)])
def test_standard_input_is_read_as_bytes(arguments):
    done = run("extract", *arguments, input=gzip.compress(list_page(3).encode("utf-16")))

    assert column(done.stdout) == NAMES[8:12]


def test_several_pages_give_one_table_with_their_sources():
    done = run("extract", "1.html", "2.html")

    assert column(done.stdout) == NAMES[:8]
    assert column(done.stdout, "_source") == ["1.html"] * 4 + ["2.html"] * 4


@pytest.mark.parametrize(("name", "status"), [("gone.html", 2), ("about.html", 1)])
def test_one_bad_page_among_several_is_named_and_stops_no_other(name, status):
    Path("about.html").write_text(ARTICLE)

    done = run("extract", "1.html", name, "2.html")

    assert (done.exit_code, column(done.stdout)) == (status, NAMES[:8])
    assert name in done.stderr


def test_a_page_with_no_list_is_a_plain_no():
    done = run("extract", input=ARTICLE)

    assert (done.exit_code, done.stdout) == (1, "")
    assert "Found no list in standard input" in done.stderr


def test_a_doubtful_list_comes_with_the_other_candidates():
    links = "".join(f'<li><a href="/{word}">{word}</a>' for word in ("Terms", "Privacy", "Press", "Jobs"))

    done = run("extract", input=f"{document(ARTICLE)}<footer><ul>{links}</ul></footer>")

    assert "may not be the main list" in done.stderr
    assert "Other candidates, for --region:\n 2  4 records" in done.stderr


@pytest.mark.parametrize("choice", [("--like", "Delivery"), ("--records", "nav li")])
def test_the_choice_of_list_can_be_overruled(choice):
    assert column(run("extract", "1.html", *choice).stdout) == ["Home", "About", "Delivery", "Contact"]


def test_regions_numbers_the_lists_as_extract_does():
    regions = json.loads(run("regions", "1.html", "--json").stdout)

    assert len(regions) > 1
    for region in regions:
        rows = json.loads(
            run("extract", "1.html", "--region", str(region["region"]), "--format", "json").stdout
        )
        assert (len(rows), rows[:2]) == (region["records"], region["preview"])


def test_regions_previews_each_list_and_lets_no_escape_code_through():
    done = run("regions", input=list_page(1).replace("Oak stool", "Oak \x1b[31mstool"))

    assert done.stdout.splitlines()[1] == "      Oak [31mstool | From batch 3. | £20.50"


def test_regions_of_a_page_with_none_is_a_plain_no():
    assert run("regions", input="<p>Hello").exit_code == 1


def test_a_learned_wrapper_reads_another_page_and_refuses_another_template():
    learned = run("learn", "1.html", "-o", "shop.json")

    assert learned.stderr == "Wrote shop.json, with 4 columns: title, url, summary, price.\n"
    assert run("learn", "1.html").stdout == Path("shop.json").read_text("utf-8")
    assert column(run("extract", "2.html", "--wrapper", "shop.json").stdout) == NAMES[4:8]
    assert run("extract", "--wrapper", "shop.json", input=ARTICLE).exit_code == 1


def test_learning_from_several_pages_unites_their_fields():
    Path("3.html").write_text(
        list_page(3, None, lambda n: card(n, extra=f'<p class="maker">Tarn {n}</p>')), "utf-8"
    )

    assert "maker" in run("learn", "1.html", "3.html", "-o", "shop.json").stderr


def test_a_healed_wrapper_can_be_saved():
    run("learn", "1.html", "-o", "shop.json")
    redesigned = list_page(2).replace('class="', 'class="new-').replace("h3", "h2")

    healing = run("extract", "--wrapper", "shop.json", input=redesigned)
    run("extract", "--wrapper", "shop.json", "--save-wrapper", "shop.json", input=redesigned)
    healed = run("extract", "--wrapper", "shop.json", input=redesigned)

    assert "add --save-wrapper shop.json" in healing.stderr
    assert (column(healed.stdout), healed.stderr) == (NAMES[4:8], "")


def test_a_saved_wrapper_has_the_chosen_columns_and_names():
    saved = run(
        "extract", "1.html", "2.html", "--columns", "price=cost,_source", "--save-wrapper", "shop.json"
    )
    for _ in range(2):
        run(
            "extract",
            "2.html",
            "--wrapper",
            "shop.json",
            "--columns",
            "cost=a",
            "--save-wrapper",
            "shop.json",
        )

    assert "does not hold _source" in saved.stderr
    assert run("extract", "2.html", "--wrapper", "shop.json").stdout.splitlines()[:2] == ["cost", "£32.50"]


def test_named_fields_make_one_table_of_different_sites():
    Path("other.html").write_text(shop_page(1))

    done = run("extract", "1.html", "other.html", "--fields", "price")

    assert (done.exit_code, done.stderr, column(done.stdout, "price")[3:5]) == (0, "", ["£29.50", "$10.50"])


def test_a_server_that_lies_about_its_charset_is_pointed_out_and_can_be_overruled(server):
    for path, page in [("/list", list_page(3, "/more")), ("/more", list_page(1))]:
        server.routes[path] = Reply(page, content_type="text/html; charset=iso-8859-1")

    doubted = run("extract", server.url("/list"))
    overruled = run("extract", server.url("/list"), "--follow", "--delay", "0", "--encoding", "utf-8")

    assert "add --encoding utf-8" in doubted.stderr
    assert column(overruled.stdout) == NAMES[8:12] + NAMES[:4]
    assert {price[0] for price in column(overruled.stdout, "price")} == {"£"}


def test_headers_and_cookies_are_sent(server):
    run("extract", server.url("/list"), "-H", "X-Key: a:b", "--cookie", "a=1; b=2", "--cookie", "c=3")

    assert (server.requests[0].headers["X-Key"], server.requests[0].headers["Cookie"]) == (
        "a:b",
        "a=1; b=2; c=3",
    )


def test_a_slow_and_busy_site_is_read_to_its_end(server):
    second = server.routes["/list?p=2"]
    server.routes["/list?p=2"] = [Reply(status=429, headers={"Retry-After": "0"}), Reply(second, delay=0.1)]

    done = run("extract", server.url("/list"), "--follow", "--details", "--delay", "0")

    assert (done.exit_code, column(done.stdout, "Code")) == (0, [f"JN-{n:03}" for n in range(12)])
    assert "429 Too Many Requests. Trying again" in done.stderr


def test_after_a_failure_the_rows_are_kept_and_the_advice_gets_the_rest(server):
    server.routes["/list?p=3"] = [*[Reply(status=500)] * 2, list_page(3)]

    failed = run("extract", server.url("/list"), "--follow", "--delay", "0", "--retries", "1", "-o", "a.csv")
    rest = run(*shlex.split(failed.stderr.rpartition("with: pagegrain")[2]))

    assert (failed.exit_code, column(Path("a.csv").read_text("utf-8"))) == (2, NAMES[:8])
    assert (rest.exit_code, column(rest.stdout)) == (0, NAMES[8:12])


def test_rows_reach_a_pipe_while_a_later_page_is_still_on_its_way(server):
    has_rows = threading.Event()
    server.routes["/list?p=2"] = lambda request: has_rows.wait(60) and list_page(2)
    command = [sys.executable, "-m", "pagegrain", "extract", server.url("/list"), "--follow", "--delay", "0"]

    with subprocess.Popen([*command, "--retries", "0"], stdout=subprocess.PIPE, encoding="utf-8") as process:
        first = [process.stdout.readline() for _ in range(5)]
        has_rows.set()
        rest = process.stdout.read()

    assert column("".join(first)) == NAMES[:4]
    assert column(first[0] + rest) == NAMES[4:8]


def test_a_saved_page_is_followed_from_its_base_url(server):
    Path("1.html").write_text(list_page(1, "/list?p=2"), "utf-8")

    lost = run("extract", "1.html", "--follow")
    found = run("extract", "1.html", "--max-pages", "2", "--delay", "0", "--base-url", server.url("/list"))

    assert (lost.exit_code, "--base-url" in lost.stderr) == (2, True)
    assert column(found.stdout) == NAMES[:8]


def test_pages_that_scripts_fill_are_rendered_and_followed_with_the_users_login(server):
    for path in ("/list", "/list?p=2", "/list?p=3"):
        server.routes[path] = (
            f"<body><script>document.body.innerHTML = {json.dumps(server.routes[path])}</script>"
        )

    url = server.url("/list").replace("://", "://ann:pw@")
    done = run("extract", url, "--render", "--max-pages", "2", "--delay", "0")

    assert column(done.stdout) == NAMES[:8]
    assert {r.headers["Authorization"] for r in server.requests if r.path.startswith("/list")} == {
        "Basic YW5uOnB3"
    }
    assert "ann:" not in done.output


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--wrapper", "w.json", "--region", "2"), "A wrapper knows its list"),
        (("--base-url", "shop.example"), "Start it with https://"),
        (("--header", "secret"), "A header has no colon"),
        (("--cookie", "secret"), "A cookie has no equals sign"),
        (("--delay", "nan"), "Give seconds"),
        (("--encoding", "klingon"), "not a known encoding"),
    ],
)
def test_a_bad_option_is_an_error_that_shows_no_secret(options, message):
    done = run("extract", "1.html", *options)

    assert (done.exit_code, message in done.stderr, "secret" in done.stderr) == (2, True, False)


def test_reading_a_file_loads_no_heavy_library():
    script = """
import sys
from pagegrain.cli.main import main
main(["extract", "1.html"], standalone_mode=False)
print(*sys.modules, file=sys.stderr)
"""
    loaded = (
        subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
        .stderr.decode()
        .split()
    )

    assert "pagegrain.api.extraction" in loaded
    assert {"urllib3", "ssl", "rich", "numpy", "playwright", "jinja2", "dateparser"}.isdisjoint(loaded)
