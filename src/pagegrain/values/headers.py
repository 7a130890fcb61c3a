"""What a column's name says of its cells."""

import re
from functools import lru_cache

# The first that fits counts, so that `image_url` is a picture and `title_url` an address.
_ROLES = {
    "unnamed": r"^(?:field|column)$",
    "picture": r"(?:image|img|photo|picture|thumbnail|icon|logo|avatar)(?:_url|_link|_src)?$",
    "address": r"(?:url|link|href|uri|permalink)$",
    "code": r"(?:id|sku|isbn|issn|ean|upc|gtin|mpn|asin|doi|ref|reference|code|number|no|uuid|guid)\d*$",
    "contact": r"(?:zip|zipcode|postcode|phone|telephone|tel|fax|version)\d*$",
    "price": r"(?:price|cost|amount|salary|rent|fee|preis|prix|precio|prezzo|preço|prijs|cena|цена)$",
    "date": r"(?:date|time|published|posted|updated|deadline|datum|fecha|дата|日期|日付)$",
    "rank": r"rank|ranking|position|pos|place",
    "title": r"(?:title|name|headline|subject|titel|titre|título|titolo|nom|nome|название|标题)$",
    "prose": r"(?:description|summary|text|excerpt|snippet|body|content|abstract)$",
    "place": r"(?:address|street|location|city)$",
    "size": r"size",
}
_PATTERNS = {role: re.compile(rf"(?:^|_)(?:{words})(?:_|$)") for role, words in _ROLES.items()}


@lru_cache(maxsize=4096)
def role_of(name: str) -> str | None:
    """The role that a name gives its column: "code" for `productId`, "price" for `Old price 2`."""
    words = words_of(name)
    return next((role for role, pattern in _PATTERNS.items() if pattern.search(words)), None)


def words_of(name: str) -> str:
    """A name in snake case, without the number that tells it from its like."""
    return re.sub(r"_\d+$", "", re.sub(r"(?<=[a-z])(?=[A-Z])|\W+", "_", name).strip("_").lower())
