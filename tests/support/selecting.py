"""Rows from exported selectors, as a user of parsel or lxml would get them."""

import lxml.html
from parsel import Selector


def parsel_rows(selectors, html):
    def find(node, selector):
        return node.css(selector) if selectors.language == "css" else node.xpath(selector)

    return [
        {name: _cell(find(record, one.selector).getall(), one.take) for name, one in selectors.fields.items()}
        for record in find(Selector(html), selectors.records)
    ]


def lxml_rows(selectors, html):
    def texts(found):
        return found if isinstance(found, list) else [found]

    return [
        {name: _cell(texts(record.xpath(one.selector)), one.take) for name, one in selectors.fields.items()}
        for record in lxml.html.document_fromstring(html).xpath(selectors.records)
    ]


def _cell(texts, take):
    if take == "list":
        return [" ".join(text.split()) for text in texts if text.strip()] or None
    text = {"first": "".join(texts[:1]), "joined": "".join(texts), "spaced": " ".join(texts)}[take]
    return " ".join(text.split()) or None
