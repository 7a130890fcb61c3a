from pagegrain.collection.harvest.naming import Tally, group_names


def test_tables_of_one_host_get_a_word_from_their_address_or_columns():
    firsts = [
        ("https://www.shop.example/en/products/2?x=1", ["title", "price"]),
        ("https://shop.example/en/reviews/", ["title", "author"]),
        ("https://shop.example/index.php?id=7", ["title", "Opening hours"]),
        ("https://league.example/tables", ["Club"]),
        ("saved/Old Shop/1.html", ["title"]),
    ]
    assert group_names([Tally(0, 1, 1, *first) for first in firsts]) == [
        "01-shop.example-products",
        "02-shop.example-reviews",
        "03-shop.example-opening-hours",
        "04-league.example",
        "05-old-shop",
    ]
