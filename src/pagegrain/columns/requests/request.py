"""What a user says about the columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Request:
    """With neither `fields` nor `example`, the columns are those that are worth having."""

    fields: Sequence[str] = ()
    example: Mapping[str, str] = field(default_factory=dict)  # one record's values, by column
    css: Mapping[str, str] = field(default_factory=dict)  # a selector within the record, by column
    regex: Mapping[str, tuple[str, str]] = field(
        default_factory=dict
    )  # another column and a pattern, by column
    all_columns: bool = False
