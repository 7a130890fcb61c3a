"""Pages of a small invented shop, for wrappers to learn and read."""


def _items(text):
    rows = [line.strip().split("|") for line in text.strip().splitlines()]
    return [
        {"title": title, "url": f"/p/{title.lower().replace(' ', '-')}", "maker": maker, "price": price}
        for title, maker, price in rows
    ]


FIRST = _items("""
    Enamel kettle|Harbour Works|$34.00
    Cast iron skillet|Northfield|$28.50
    Balloon whisk|Tarn|$6.20
    Bread knife|Tarn|$19.00
    Stoneware jug|Harbour Works|$15.75
""")
SECOND = _items("""
    Copper saucepan|Alder|$61.00
    Pepper mill|Quay Street|$22.40
    Linen apron|Alder|$18.00
    Oak chopping board|Fenwick|$9.95
""")
CARD = (
    '<div class="product"><h3><a href="{url}">{title}</a></h3>'
    '<p class="maker">{maker}</p><p class="price">{price}</p></div>'
)
_MENU = "".join(
    f'<li><a href="/{name.lower()}">{name}</a></li>'
    for name in ("Shop", "Offers", "Recipes", "Delivery", "Returns", "Contact", "Stockists")
)


def each(card, items):
    return "\n".join(card.format(**item) for item in items)


def grid(items, card=CARD):
    return f'<div class="products">{each(card, items)}</div>'


def framed(content, title="Cookware"):
    """A whole page of the shop."""
    return f"""<!doctype html><html><head><title>{title} | The Kitchen Shelf</title></head><body>
      <header class="top"><a class="logo" href="/home">The Kitchen Shelf</a>
        <nav><ul class="menu">{_MENU}</ul></nav></header>
      <main class="content"><h1>{title}</h1>{content}</main>
      <footer class="bottom"><p>An invented shop.</p><a href="/terms">Terms of sale</a></footer>
    </body></html>"""


def bare(content, title=""):
    """A page that is nothing but its content."""
    return content
