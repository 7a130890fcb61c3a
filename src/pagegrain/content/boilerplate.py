"""What other pages of a template show too."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)

LABEL = 40  # letters: the longest heading or label that may recur in the content of many pages


def unshared(
    content: Sequence[Key], labels: Sequence[bool], whole: set[Key], others: Iterable[set[Key]]
) -> list[bool]:
    """Which parts of the content to keep: those that under half of the other pages show, and their labels."""
    # The page itself, or a copy of it, would make everything boilerplate.
    others = [keys for keys in others if not whole <= keys]
    seen = Counter(key for keys in others for key in keys)
    shared = [2 * seen[key] >= max(len(others), 1) for key in content]
    return [
        not is_shared or (is_label and not next_is_shared)
        for is_label, is_shared, next_is_shared in zip(labels, shared, [*shared[1:], True], strict=False)
    ]
