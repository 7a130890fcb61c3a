from pagegrain.sources.markup import parse
from pagegrain.sources.page import Page
from pagegrain.sources.tokens import tokenize


def test_each_tag_has_a_kind_and_text_is_a_number_or_not():
    markup = """<title>Shop</title><ul><li>Jug <!-- sold --><br> $1,299.00 <li>2
        cups<script>x</script><template><b></b></template></ul>"""

    assert tokenize(parse(Page(markup))) == [
        ("<ul>", ""),
        ("<li>", ""),
        ("text", "Jug"),
        ("<br>", ""),
        ("number", "$1,299.00"),
        ("</li>", ""),
        ("<li>", ""),
        ("text", "2 cups"),
        ("</li>", ""),
        ("</ul>", ""),
    ]
