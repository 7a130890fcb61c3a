"""The pages of a small made-up shop, for tests of fetching."""

WOODS = ["Oak", "Ash", "Elm", "Yew"]
NAMES = [f"{wood} {thing}" for thing in ("stool", "bench", "café table", "shelf") for wood in WOODS]
PER_PAGE = len(WOODS)


def document(body):
    menu = "".join(f'<li><a href="/{word}">{word}</a>' for word in ("Home", "About", "Delivery", "Contact"))
    return f"<!doctype html><title>Joinery</title><nav><ul>{menu}</ul></nav><main>{body}</main>"


def card(n, link=None, extra=""):
    return (
        f'<div class="card"><h3><a href="{link or f"/item/{n}"}">{NAMES[n]}</a></h3>{extra}'
        f'<p class="summary">From batch {n * 7 + 3}.</p><span class="price">£{20 + n * 3}.50</span></div>'
    )


def list_page(number, onward=None, card=card):
    """Page `number`, from 1, with a link to `onward` if that is given."""
    cards = "".join(map(card, range((number - 1) * PER_PAGE, number * PER_PAGE)))
    pager = f'<p><a href="{onward}">Next</a></p>' if onward else ""
    return document(f'<div class="list">{cards}</div>{pager}')


def item_page(n):
    return document(f"<h1>{NAMES[n]}</h1><dl><dt>Code<dd>JN-{n:03}<dt>Weight<dd>{n + 2} kg</dl>")


def stock(server, pages=3):
    """Serve /list, /list?p=2 and so on, and each item's page."""
    for number in range(1, pages + 1):
        page = list_page(number, f"/list?p={number + 1}" if number < pages else None)
        server.routes[f"/list?p={number}" if number > 1 else "/list"] = page
    server.routes |= {f"/item/{n}": item_page(n) for n in range(len(NAMES))}


WALL = document('<h1>Log in</h1><form><input name="user"><input type="password"></form>')
