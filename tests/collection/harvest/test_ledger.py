from contextlib import closing

import pytest

from pagegrain.collection.harvest.findings import Finder
from pagegrain.collection.harvest.ledger import Ledger
from pagegrain.collection.harvest.tasks import Entry, Sighting
from pagegrain.sources.crawls import Part


@pytest.mark.parametrize(
    ("confidences", "listless"),
    [([0.55] + [0] * 7, 8), ([0.95] + [0] * 7, 7), ([0.55] * 4 + [0] * 4, 4), ([0.55] + [0] * 3, 3)],
    ids=["odd one out", "plainly sure", "half", "too few to tell"],
)
def test_a_barely_sure_list_is_dropped_where_most_pages_of_its_template_have_none(confidences, listless):
    entry = Entry(part=Part("a", "a", ""), source="a", date="", status="no list", reason="", sketch=[1, 2, 3])
    finder = Finder()
    for page, confidence in enumerate(confidences, 1):
        if confidence:
            finder.add_sighting(
                Sighting(page=page, columns=["a"], marks=[], confidence=confidence, wrapper="")
            )
        else:
            finder.add_no_rows(page, "no list", "")

    with closing(Ledger()) as ledger:
        ledger.add_entries([entry] * len(confidences))
        ledger.add_findings(finder.findings)
        ledger.overrule_odd_lists()

        assert ledger.statuses()["no list"] == listless
