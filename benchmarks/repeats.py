"""How well, and how evenly in time, find_repeats recovers planted units.

python benchmarks/repeats.py
"""

import random
import time
from itertools import accumulate, chain, pairwise

import pagegrain as pg


def planted(chance, count, length, faults):
    """Copies of a random pattern, each token dropped, changed or followed by a stray at this rate."""
    pattern = chance.choices(range(20), k=length)

    def copy():
        for token in pattern:
            stray = chance.randrange(20)
            yield from chance.choice([[], [stray], [token, stray]]) if chance.random() < faults else [token]

    units = [list(copy()) for _ in range(count)]
    return list(chain.from_iterable(units)), list(pairwise(accumulate(map(len, units), initial=0)))


def main():
    chance = random.Random(1)
    print("faults a token | right number of units | units within a token of their bounds")
    for faults in (0, 0.05, 0.1, 0.2):
        counted = near = total = 0
        for _ in range(300):
            sequence, units = planted(chance, chance.randint(3, 60), chance.randint(5, 30), faults)
            regions = pg.find_repeats(sequence, nested=False)
            found = regions[0].units if regions else []
            counted += len(found) == len(units)
            near += sum(any(abs(a - c) <= 1 and abs(b - d) <= 1 for c, d in found) for a, b in units)
            total += len(units)
        print(f"{faults:14} | {counted / 300:21.2f} | {near / total:.2f}")
    print("tokens | microseconds a token")
    for count in (1_000, 10_000, 100_000):
        sequence, _ = planted(random.Random(2), count, 10, 0.05)
        started = time.process_time()
        pg.find_repeats(sequence)
        print(f"{len(sequence):,} | {(time.process_time() - started) / len(sequence) * 1e6:.1f}")


if __name__ == "__main__":
    main()
