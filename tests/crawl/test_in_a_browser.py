import json
import shutil
import ssl
import subprocess

import pytest
from support.joinery import NAMES, card, document, list_page
from support.server import Raw, Reply, Server

import pagegrain as pg

BUTTONS = document('<div class="list" id="list"></div><button id="go">Next</button>') + """<script>
  class Node {}; function Map() {}; var Set = 0, number = 0;
  go.onclick = async () => {
    const reply = await fetch(`/rows?p=${++number}`);
    const rows = await reply.text();
    if (reply.ok) list.innerHTML = rows;
    go.disabled = number == 3;
  };
  go.click();
</script>"""  # fmt: skip


@pytest.fixture(scope="module")
def client():
    with pg.Client(render=True, delay=0) as client:
        yield client


def titles(*tables):
    return [row["title"] for table in tables for row in table]


def test_a_pager_of_buttons_is_pressed_through_a_fault_and_then_read_from_the_cache(server, tmp_path):
    server.routes["/list"] = BUTTONS
    for number in (1, 2, 3):
        server.routes[f"/rows?p={number}"] = "".join(map(card, range(4 * number - 4, 4 * number)))
    server.routes["/rows?p=3"] = [Reply(status=503), server.routes["/rows?p=3"]]

    for _ in range(2):
        server.requests.clear()
        with pg.Client(render=True, delay=0, cache=tmp_path / "c.warc.gz") as client:
            assert titles(*client.follow(server.url("/list"))) == NAMES[:12]

    assert server.paths == []


def test_a_busy_server_and_a_broken_connection_are_tried_again(client, server, caplog):
    torn = Reply(list_page(2)[:400], headers={"Content-Length": "9999"})
    server.routes["/list"] = [Reply("Busy", 429, {"Retry-After": "1"}), torn, Raw([]), Raw([]), list_page(1)]

    assert titles(pg.extract(client.fetch(server.url("/list")))) == NAMES[:4]
    assert "Trying again in 1 s" in caplog.text


def test_a_503_that_sets_a_cookie_and_loads_again_is_waited_for(client, server, caplog):
    check = Reply(
        "<p>Wait<script>document.cookie = 'ok=1'; setTimeout(() => location.reload(), 50)</script>", 503
    )
    server.routes["/list"] = lambda request: list_page(1) if request.headers["Cookie"] else check

    assert (titles(pg.extract(client.fetch(server.url("/list")))), caplog.text) == (NAMES[:4], "")


def test_the_browser_takes_a_storage_state(server, tmp_path):
    state = {
        "cookies": [
            {"name": "id", "value": "7", "domain": "127.0.0.1"},
            {"name": "odd", "value": "", "domain": ""},
        ],
        "origins": [{"origin": server.origin, "localStorage": [{"name": "key", "value": "8"}]}],
    }
    (tmp_path / "state.json").write_text(json.dumps(state))
    server.routes["/"] = "<body><script>document.write(document.cookie + localStorage.key(0))</script>"

    with pg.Client(render=True, cookie_file=tmp_path / "state.json") as client:
        assert "id=7key" in client.fetch(server.url()).content


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_the_browser_trusts_the_authority_in_ssl_cert_file_and_no_other(tmp_path, monkeypatch):
    def tls(name):
        command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
        command += " -addext subjectAltName=IP:127.0.0.1"
        files = [tmp_path / f"{name}.pem", tmp_path / f"{name}.key"]
        subprocess.run(
            [*command.split(), "-subj", f"/CN={name}", "-out", files[0], "-keyout", files[1]], check=True
        )
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(*files)
        return context

    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ours.pem"))
    with Server(tls=tls("ours")) as ours, Server(tls=tls("other")) as other, pg.Client(render=True) as client:
        script = "fetch('/echo', {method: 'POST', body: 'a'})"
        script += ".then(reply => reply.text()).then(text => document.body.append(text))"
        ours.routes["/"] = Reply(f"<body><script>{script}</script>", headers={"Set-Cookie": "id=7"})
        ours.routes["/echo"] = lambda request: f"{request.headers['Cookie']} {request.body.decode()}"

        assert "id=7 a" in client.fetch(ours.url()).content
        with pytest.raises(pg.FetchError, match="certificate is not trusted"):
            client.fetch(other.url())
        assert other.requests == []
