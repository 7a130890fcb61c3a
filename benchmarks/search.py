"""A search of 1,000,000 signatures: its time against drawing one page, and what it finds.

    python benchmarks/search.py [FOLDER] [--signatures N]

The pages of FOLDER (by default, generated ones) are drawn and indexed. The index is then filled up with
made-up pages, whose grids and styles are sampled from a normal distribution with the mean and covariance
of the drawn ones: random bits would be far from every page, and so too easy to pass over. Each drawn page
is then searched for. The truth is a comparison of all pairs of drawn pages, with no filter.

The exit status holds the search to 98% of the truth only for a FOLDER. The generated pages vary in so few
ways that the made-up ones crowd around them, and many are barely alike by chance: expect about 70% there.
"""

import argparse
import sqlite3
import sys
from contextlib import closing
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
from generated import WORDS as VOCABULARY

import pagegrain as pg
from pagegrain.collection.capturing import snapshot_of, tasks_for
from pagegrain.collection.index_file import CHUNK
from pagegrain.collection.searching import BY_SIGNATURE
from pagegrain.similarity.look import Look, look_of
from pagegrain.similarity.signatures import WORDS, distances, pack_sides, sides, signature

LIMIT = 20
LEAST_RECALL = 0.98


def write_pages(folder: Path, designs: int = 20, each: int = 3) -> None:
    """Articles in several designs, which differ in their columns, colours and fonts."""
    for design in range(designs):
        pick = Random(design).choice
        hue, dark = pick(range(360)), pick([True, False, False])
        style = f"""
            body {{ margin: 0; color: {"#ddd" if dark else "#222"};
                background: hsl({hue} {pick([0, 30, 60])}% {12 if dark else pick([92, 100])}%);
                font: {pick(range(13, 21))}px/{pick([1.3, 1.5, 1.8])}
                    {pick(["serif", "Arial", "monospace"])} }}
            header {{ padding: {pick(range(8, 50))}px; background: hsl({hue} 50% {pick([25, 85])}%) }}
            header a, h1 {{ margin-right: 2em; color: hsl({pick(range(360))} 70% 45%) }}
            main {{ display: flex; flex-direction: {pick(["row", "row-reverse"])}; gap: 40px;
                width: {pick(range(600, 1400))}px; margin: 30px {pick(["auto", "auto", "20px"])} }}
            nav {{ display: {pick(["grid", "grid", "none"])}; align-content: start; gap: 1em;
                flex: 0 0 {pick(range(120, 300))}px }}"""
        for number in range(each):
            random = Random(f"{design} {number}")
            links = "".join(f"<a href=/{word}>{word}</a>" for word in Random(design).sample(VOCABULARY, 7))
            title, *texts = (
                " ".join(random.choices(VOCABULARY, k=random.randint(20, 120) if place else 4))
                for place in range(random.randint(4, 25))
            )
            (folder / f"{design}-{number}.html").write_text(
                f"<!doctype html><style>{style}</style><header>{links}</header>"
                f"<main><nav>{links}</nav><div><h1>{title}</h1><p>{'<p>'.join(texts)}</div></main>"
            )


def fill(database: Path, looks: list[Look], total: int) -> None:
    """Add made-up pages until the index has `total` signatures."""
    count = len(looks)
    grids, styles = np.stack([look.grid for look in looks]), np.stack([look.style for look in looks])

    def mixes(chunk: int) -> np.ndarray:
        """For each made-up page of a chunk, the weights of the drawn pages in it."""
        noise = np.random.default_rng(chunk).standard_normal((CHUNK, count), np.float32) / count**0.5
        return noise - noise.mean(axis=1, keepdims=True) + 1 / count

    chunks = range(-(-total // CHUNK))
    drawn = sides(grids, styles).astype(np.float32)
    signatures = np.concatenate([pack_sides(mixes(chunk) @ drawn) for chunk in chunks])
    signatures[:count] = [signature(look) for look in looks]
    by_word = np.ascontiguousarray(signatures.T)
    # A search reads the rows of its nearest signatures only, so only those rows need be written.
    wanted = {total - 1}
    for look in looks:
        far = distances(by_word[:, :total], signature(look))
        wanted.update(np.argsort(far, kind="stable")[: LIMIT + BY_SIGNATURE].tolist())
    with closing(sqlite3.connect(database)) as connection, connection:
        viewport = connection.execute("SELECT viewport_width, viewport_height FROM pages").fetchone()
        # A match that is alike has its snapshot read, for evidence. The smallest keeps the file small.
        (packed,) = connection.execute("SELECT snapshot FROM pages ORDER BY length(snapshot)").fetchone()
        for chunk in chunks:
            start, weights = chunk * CHUNK, mixes(chunk)
            bits = by_word[:, start : start + CHUNK].tobytes()
            connection.execute("INSERT OR REPLACE INTO signatures VALUES (?, ?)", (chunk, bits))
            for place in wanted.intersection(range(max(start, count), start + CHUNK)):
                mix = weights[place - start]
                look = replace(looks[place % count], grid=mix @ grids, style=mix @ styles)
                row = (place + 1, f"made-up {place}", "", *viewport, look.to_bytes(), packed)
                connection.execute("INSERT INTO pages VALUES (?, ?, ?, ?, ?, ?, ?)", row)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--signatures", type=int, default=1_000_000)
    options = parser.parse_args()
    with TemporaryDirectory() as scratch, pg.Browser(javascript=False) as browser:
        folder, database = options.folder or Path(scratch), Path(scratch, "pages.db")
        if options.folder is None:
            write_pages(folder)
        tasks = tasks_for([folder], None, ())
        snapshots = [snapshot_of(task, browser) for task in tasks]
        pg.index(database, snapshots, workers=1)
        total = max(options.signatures, len(snapshots))
        fill(database, [look_of(snapshot) for snapshot in snapshots], total)
        pairs = [(a, b) for a, b in combinations(snapshots, 2) if pg.compare(a, b, prefilter=False).similar]
        truth = {(a.source, b.source) for a, b in pairs} | {(b.source, a.source) for a, b in pairs}
        found, drawing, searching = set(), [], []
        for task in tasks:  # Timed in turn, so that both meet the same load on the machine.
            start = perf_counter()
            snapshot = snapshot_of(task, browser)
            drawn = perf_counter()
            matches = pg.search(database, snapshot, limit=LIMIT)
            searching.append(perf_counter() - drawn)
            drawing.append(drawn - start)
            found |= {(snapshot.source, match.source) for match in matches if match.comparison.similar}
    ratio, recall = median(searching) / median(drawing), len(found & truth) / max(len(truth), 1)
    print(f"{len(snapshots)} drawn pages among {total:,} signatures of {8 * WORDS} bytes")
    print(f"median search {median(searching):.3f} s, median drawing {median(drawing):.3f} s: {ratio:.2f}")
    print(f"found {len(found & truth)} of {len(truth)} alike pages: {recall:.3f}")
    return 0 if ratio < 1 and (recall >= LEAST_RECALL or options.folder is None) else 1


if __name__ == "__main__":
    sys.exit(main())
