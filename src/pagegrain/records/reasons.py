"""Why a list is not the main one, in words."""

from pagegrain.records.ranking import Ranked, score_of

# What a user is told of a list that loses by some features: by having less of them (-1), or more (1).
_REASONS = [
    (-1, "share content_share plain_share text_share", "it holds less of the page's text"),
    (-1, "widest fullest lead lead_on_earlier", "another list is larger"),
    (-1, "count ample", "it has fewer records"),
    (-1, "fields variety_of_parts captions", "its records have fewer fields"),
    (1, "one_field cell", "its records have one field each"),
    (-1, "likeness sameness steadiness poorest", "its records are less alike"),
    (-1, "evenness", "one record is much larger than the others"),
    (-1, "variety own_starts", "its records repeat each other"),
    (-1, "pictured picture_share", "fewer of its records have a picture"),
    (
        -1,
        "numbered priced dated figures money_share",
        "fewer of its records have a price, a date or a number",
    ),
    (-1, "linked link_length link_numbered", "fewer of its records lead to a page of their own"),
    (-1, "cut_rows", "it is not the rows of a table with named columns"),
    (-1, "paged", "it has no page numbers beside it"),
    (-1, "near_title under_title in_main", "it is further from the page's title"),
    (1, "form", "its records are the fields of a form"),
    (1, "menu in_links", "it is short links, as a menu is"),
    (1, "running paragraphs text_length tag_p box_text", "it reads as running text"),
    (1, "questions box_questions heading_questions", "it is questions and answers"),
    (1, "properties labelled_by_turns", "its records are the names and values of fields"),
    (1, "facets box_filter", "it looks like a filter"),
    (1, "halves alternating fragments outer_count beside_own", "its records are parts of larger records"),
    (
        1,
        "grouping holds_rows inner_share inner_sameness inner_count",
        "its records are groups of smaller records",
    ),
    (1, "copies", "it shows the same records twice"),
    (1, "orphan ragged_end", "its records seem to start at the wrong element"),
    (1, "part", "it is a part of a longer list"),
    (1, "several_nodes cut_run cut_line cut_paragraph", "no element holds each of its records"),
    (1, "cut_node", "it mixes records of several kinds"),
    (1, "in_nav in_header in_footer in_aside box_menu box_margin", "it is in a menu, a footer or a side bar"),
    (1, "box_related heading_related box_slides", "it is named as related items, or as slides"),
    (1, "hidden", "it is hidden"),
    (1, "tiny", "it is drawn small or not at all"),
    (1, "before_title", "it comes before the page's title"),
    (1, "after_article prose_before position", "it comes after the page's running text"),
]


def why_behind(ranked: Ranked, winner: Ranked) -> list[str]:
    """The main reasons for which a list scores below another: where it would gain most by being like it."""
    gains = []
    for worse, names, reason in _REASONS:
        better = {
            name: winner.features.get(name, 0.0)
            for name in names.split()
            if worse * (ranked.features.get(name, 0.0) - winner.features.get(name, 0.0)) > 0
        }
        # To name what a list is ("a menu") tells a user more than to name what it lacks.
        gains.append(((score_of(ranked.features | better) - ranked.score) * (3 if worse > 0 else 1), reason))
    return [reason for gain, reason in sorted(gains, reverse=True)[:3] if gain > 0.2]
