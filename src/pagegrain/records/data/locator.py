"""Where a list stood in a page's data, and finding it there on further pages."""

from collections.abc import Sequence
from dataclasses import dataclass

from pagegrain.records.data.candidates import EACH, DataCandidate, Shape, data_candidates, likeness, plain_key
from pagegrain.records.data.documents import DataDocument, Origin
from pagegrain.records.data.formats.json_text import Json

_ALIKE_IN_PLACE, _ALIKE_ELSEWHERE = 0.4, 0.85


@dataclass(frozen=True, slots=True)
class DataLocator:
    origin: Origin
    name: str
    path: tuple[str, ...]
    shape: Shape

    @classmethod
    def of(cls, candidate: DataCandidate) -> "DataLocator":
        return cls(candidate.document.origin, candidate.document.name, candidate.path, candidate.shape)

    def find(self, documents: Sequence[DataDocument]) -> tuple[DataCandidate | None, float]:
        """The list, and how like the learned records the nearest are. An empty list is found too."""
        own = [one for one in documents if (one.origin, one.name) == (self.origin, self.name)]
        candidates = [one for document in own for one in data_candidates(document)]
        found = self._largest([one for one in candidates if one.path == self.path], _ALIKE_IN_PLACE)
        if not found:
            for document in own:
                if self._is_empty_in(document.value):
                    return DataCandidate(document, self.path, [], self.shape, 0), 1.0
            # Some frameworks make up a new key or variable for each page, and a site may move its data.
            candidates += [one for other in documents if other not in own for one in data_candidates(other)]
            found = self._largest(candidates, _ALIKE_ELSEWHERE)
        nearest = [found] if found else candidates
        return found, max((likeness(self.shape, one.shape) for one in nearest), default=0.0)

    def _largest(self, candidates: list[DataCandidate], least: float) -> DataCandidate | None:
        scored = [(likeness(self.shape, one.shape), one) for one in candidates]
        best = max((score for score, _ in scored), default=0.0)
        alike = [one for score, one in scored if score >= max(least, best - 0.15)]
        return max(alike, key=lambda one: len(one.entries), default=None)

    def _is_empty_in(self, value: Json) -> bool:
        for step in self.path:
            if step == EACH:
                if not value:
                    return True
                value = value[0] if isinstance(value, list) else None
                if value is None:
                    return False
            elif isinstance(value, dict) and (keys := [key for key in value if plain_key(key) == step]):
                value = value[keys[0]]
            else:
                return False
        return False
