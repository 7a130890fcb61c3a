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
        placed = [templates.place(tuple(sorted(site))) for site in sites]

        def place(sketch):
            return templates.place(tuple(sorted(sketch)))

        assert len({one.family for one in placed}) == len(sites)
        assert [place(site[:-2] + hashes(2)) for site in sites[::10]] == placed[::10]
        for site, first in zip(sites[::10], placed[::10], strict=True):
            other = place(site[:-10] + hashes(10))
            assert (other.family, other.template == first.template) == (first.family, False)
        assert place(everywhere + hashes(60)).family > len(sites)


def test_a_family_has_only_so_many_templates():
    random = Random(0)
    shared = [random.getrandbits(32) for _ in range(60)]
    with closing(sqlite3.connect(":memory:")) as database:
        templates = Templates(database)
        placed = [templates.place(tuple(sorted(shared + random.sample(range(2**31), 15)))) for _ in range(70)]

    assert len({one.template for one in placed}) == 64
    assert [one.is_typical for one in placed] == [True] * 64 + [False] * 6
