import sqlite3
from contextlib import closing
from random import Random

from pagegrain.collection.harvest.templates import Templates


def test_a_template_is_found_among_thousands_that_share_its_commonest_features():
    random = Random(0)

    def hashes(count):
        return [random.getrandbits(32) for _ in range(count)]

    everywhere = [1, 2, 3]  # the smallest hashes, and so the first keys
    sites = [everywhere + hashes(60) for _ in range(1500)]
    with closing(sqlite3.connect(":memory:")) as database:
        templates = Templates(database)
        placed = [templates.place(sorted(site)) for site in sites]

        assert len(set(placed)) == len(sites)
        assert [templates.find(sorted(site[:-10] + hashes(10))) for site in sites[::10]] == placed[::10]
        assert templates.find(sorted(everywhere + hashes(60))) is None
