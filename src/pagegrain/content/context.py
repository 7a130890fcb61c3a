# cython: infer_types=True, boundscheck=False, wraparound=False
"""The features for a second look at each segment: what the first look made of all that is around it."""

from array import array

from pagegrain.content.survey import Survey
from pagegrain.content.totals import Totals, share
from pagegrain.models.batches import Batch
from pagegrain.tree.walk import zeros

_ZERO = array("d", [0.0])


class Context:
    def __init__(self, survey: Survey, chances: "array[float]") -> None:
        self.survey = survey
        self.chances = chances
        self._add_up()
        self._find_core()

    def _add_up(self) -> None:
        survey = self.survey
        segments = survey.segments
        self.content = Totals(segments)  # characters, each counted by its chance
        self.votes = Totals(segments)
        self.group_votes = _ZERO * segments.count
        self.best_copy = _ZERO * segments.count
        self.section_content, self.section_chars = _ZERO * (segments.count + 1), _ZERO * (segments.count + 1)
        for segment in range(segments.count):
            chance, chars = self.chances[segment], survey.chars.at(segment)
            original, section = survey.original[segment], survey.vocabulary.heading[segment] + 1
            self.content.add(chance * chars)
            self.votes.add(chance)
            self.group_votes[survey.group[segment]] += chance
            self.best_copy[original] = max(self.best_copy[original], chance)
            self.section_content[section] += chance * chars
            self.section_chars[section] += chars

    def _find_core(self) -> None:
        """The element that would serve best as the whole content, and the nearest likely segments."""
        survey = self.survey
        count = survey.segments.count
        self.core, self.core_fit = 0, 0.0
        for node in range(survey.segments.tree.size):
            fit = share(2 * self.content.within(node), self.content.whole + survey.chars.within(node))
            if fit > self.core_fit:
                self.core, self.core_fit = node, fit
        self.since_likely, self.until_likely = zeros(count), zeros(count)
        since = until = 999
        for segment in range(count):
            mirrored = count - 1 - segment
            self.since_likely[segment], self.until_likely[mirrored] = since, until
            since = 0 if self.chances[segment] > 0.6 else since + 1
            until = 0 if self.chances[mirrored] > 0.6 else until + 1

    def describe(self, evidence: Batch) -> Batch:
        """The features of the first look, and more."""
        batch = Batch()
        survey = self.survey
        nesting = survey.nesting
        for segment in range(survey.segments.count):
            holder = survey.segments.holder[segment]
            box, record = nesting.box[holder], nesting.record[holder]
            batch.put_row(evidence, segment)
            self._put_own(batch, segment)
            self._put_neighbours(batch, segment)
            self._put_element(batch, "box.", box, segment)
            self._put_element(batch, "outer_box.", nesting.box[box], segment)
            self._put_element(batch, "third_box.", nesting.box[nesting.box[box]], segment)
            self._put_element(batch, "region.", survey.region[holder] or holder, segment)
            self._put_element(batch, "record.", record, segment)
            self._put_element(batch, "list.", nesting.box[record], segment)
            self._put_element(batch, "with_title.", survey.with_title[holder], segment)
            batch.end_row()
        return batch

    def _put_own(self, batch: Batch, segment: int) -> None:
        survey, chance = self.survey, self.chances[segment]
        group, section = survey.group[segment], survey.vocabulary.heading[segment] + 1
        holder = survey.segments.holder[segment]
        batch.put("chance", chance)
        batch.put("below_copy", self.best_copy[survey.original[segment]] - chance)
        batch.put("group.chance", share(self.group_votes[group], survey.group_size[group]))
        batch.put("section.chance", share(self.section_content[section], self.section_chars[section]))
        batch.put("in_core", self.core <= holder < survey.segments.tree.end[self.core])
        batch.put("core.fit", self.core_fit)
        batch.put("page.content", self.content.whole)
        batch.put("page.chance", share(self.content.whole, survey.chars.whole))
        batch.put("content_before", share(self.content.between(0, segment), self.content.whole))

    def _put_neighbours(self, batch: Batch, segment: int) -> None:
        batch.put("since_likely", self.since_likely[segment])
        batch.put("until_likely", self.until_likely[segment])
        batch.put("previous.chance", self.votes.at(segment - 1))
        batch.put("next.chance", self.votes.at(segment + 1))
        batch.put("earlier.chance", self._chance_between(segment - 4, segment))
        batch.put("later.chance", self._chance_between(segment + 1, segment + 5))
        batch.put("far_earlier.chance", self._chance_between(segment - 15, segment))
        batch.put("far_later.chance", self._chance_between(segment + 1, segment + 16))

    def _chance_between(self, start: int, stop: int) -> float:
        return share(self.content.between(start, stop), self.survey.chars.between(start, stop))

    def _put_element(self, batch: Batch, subject: str, node: int, segment: int) -> None:
        content = self.content.within(node)
        others = self.survey.chars.within(node) - self.survey.chars.at(segment)
        batch.put_of(subject, "chance", share(content - self.content.at(segment), others))
        batch.put_of(subject, "content_part", share(content, self.content.whole))
