"""The words of classes, ids and headings, as features."""

import re
from functools import lru_cache

from pagegrain.models.model import Features

_WORD = re.compile(r"[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])")
_MOST_WORDS = 12

# Few sites show any one of these words, so a model learns more of them together than of each.
_THEMES = {
    "menu": r"(?<![a-z])nav(?:s|bar|igation|i)?(?![a-z])|[a-z]nav(?![a-z])|"
    r"menu|breadcrumb|pagina|pager|dropdown",
    "margin": r"footer|side-?_?bar|aside|contentinfo|complementary|cookie|consent|modal|dialog|drawer|popup",
    "filter": r"filter|facet|refine",
    "related": r"related|recommend|similar|popular|trending|suggest|"
    r"upsell|cross-?sell|recently|also (?:like|b)",
    "slides": r"carousel|slider|swiper|slick|splide",
    "questions": r"faq|accordion|frequently|testimonial",
    "text": r"rich-?_?text|wysiwyg|prose|markdown|"
    r"(?:entry|article|post)[-_]*(?:content|body|text)|description",
    "results": r"result|listing|catalog|search|products|collection|archive|feed|thread|treffer",
}
_SEARCHES = [(theme, re.compile(pattern).search) for theme, pattern in _THEMES.items()]


@lru_cache(maxsize=8192)
def words(place: str, text: str) -> Features:
    """Such as `box:grid` and `box_slides` for a box's classes. The result is shared: do not change it."""
    lower = text.lower()
    found = {f"{place}:{word.lower().removesuffix('s')}": 1.0 for word in _WORD.findall(text)[:_MOST_WORDS]}
    return found | {f"{place}_{theme}": 1.0 for theme, search in _SEARCHES if search(lower)}
