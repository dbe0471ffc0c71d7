"""Lessons for the tagger: columns of bytes with their true fields, and ways to vary them."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from kinds import Kind

Bytes = NDArray[np.uint8]
# In the order of Shape.java. A size of 0 is any size, with one tag to start and one to go on.
SHAPES = [("int", 1), ("int", 2), ("int", 4), ("int", 8), ("real", 4), ("real", 8)]
SHAPES += [("packed", 1), ("packed", 2), ("packed", 4), ("constant", 0), ("bytes", 0), ("text", 0)]
*FIRST_TAGS, TAGS = itertools.accumulate((size or 2 for _, size in SHAPES), initial=0)
NO_TAG = -100
# Longer runs of bytes are payloads, which have fields that the truth does not give.
LONGEST_OPAQUE = 16


@dataclass
class Field:
    """A row for each sample. Numbers are kept low byte first."""

    type: str
    columns: Bytes

    @property
    def size(self) -> int:
        return int(self.columns.shape[1])

    def on_wire(self, big_endian: bool) -> Bytes:
        swapped = big_endian and self.type in ("int", "packed", "real")
        return self.columns[:, ::-1] if swapped else self.columns


@dataclass
class Example:
    fields: list[Field]
    rests: list[bytes]
    big_endian: bool
    origin: int = 0

    @property
    def width(self) -> int:
        return sum(field.size for field in self.fields)

    def messages(self) -> list[bytes]:
        heads = np.hstack([field.on_wire(self.big_endian) for field in self.fields])
        return list(dict.fromkeys(head.tobytes() + rest for head, rest in zip(heads, self.rests)))

    def tags(self) -> list[int]:
        """In the order of the traits. Neighbouring constants are one field."""
        tags: list[int] = []
        constant = False
        for field in self.fields[::-1] if self.big_endian else self.fields:
            goes_on, constant = constant, bool((field.columns == field.columns[0]).all())
            shape = ("constant", 0) if constant else (field.type, field.size)
            shape = next(s for s in (shape, (field.type, 0), ("bytes", 0)) if s in SHAPES)
            first = FIRST_TAGS[SHAPES.index(shape)]
            own = [
                first + (i if shape[1] else i > 0 or (constant and goes_on))
                for i in range(field.size)
            ]
            tags += [NO_TAG] * field.size if field.type == "payload" and not constant else own
        return tags

    def keeping(self, rows: NDArray[np.intp]) -> "Example":
        fields = [Field(field.type, field.columns[rows]) for field in self.fields]
        return replace(self, fields=fields, rests=[self.rests[row] for row in rows])


def of_kind(kind: Kind) -> Example:
    """Everything from the first field of varying size on is one field, as far as all samples go."""
    messages = [bytes.fromhex(message) for message in kind.messages]
    ends = np.array([[*s[1:], len(m)] for m, s in zip(messages, kind.messages.values())])
    width = min(int(ends[:, -1].min()), int(ends[:, -2].min()) + 32)
    heads = np.array([list(message[:width]) for message in messages], dtype=np.uint8)
    fields, at = [], 0
    for declared, end in zip(kind.types, ends.T):
        fixed = bool((end == end[0]).all())
        stop = min(width, int(end[0])) if fixed else width
        if stop > at:
            field = Field(declared if fixed or declared == "text" else "bytes", heads[:, at:stop])
            if field.type == "bytes" and (stop == width or stop - at > LONGEST_OPAQUE):
                field.type = "payload"
            fields.append(Field(field.type, field.on_wire(kind.big_endian)))
            at = stop
    return Example(fields, [message[width:] for message in messages], kind.big_endian)


def sample_count(random: Generator) -> int:
    return (
        int(10 * 50 ** random.random()) if random.random() < 0.93 else int(random.integers(2, 10))
    )


def resampled(example: Example, count: int, random: Generator) -> Example:
    """A run of the samples, or some at odd moments, and now and then in no order."""
    total = len(example.rests)
    count = min(count, total)
    if random.random() < 0.6:
        rows = np.arange(count) + random.integers(total - count + 1)
    else:
        rows = np.sort(random.choice(total, count, replace=False))
    return example.keeping(random.permutation(rows) if random.random() < 0.1 else rows)


def some_fields(example: Example, most: int, random: Generator) -> list[Field]:
    start = random.integers(max(1, len(example.fields) - most + 1))
    return example.fields[start : start + most]


def varied(examples: list[Example], random: Generator) -> Iterator[Example]:
    """Endless variations: other samples, the other byte order, and runs of fields from several kinds."""
    while True:
        whole = examples[random.integers(len(examples))]
        example = resampled(whole, sample_count(random), random)
        count = len(example.rests)
        if random.random() < 0.4:
            others = [other for other in examples if len(other.rests) >= count]
            example.fields = [
                field
                for pick in random.integers(len(others), size=3)
                for field in some_fields(
                    resampled(others[pick], count, random), int(random.integers(1, 7)), random
                )
            ]
        elif len(example.fields) > 24:
            example.fields = some_fields(example, 24, random)
        # A payload has fields that the truth does not give, but its start is a border to learn.
        example.fields = [
            replace(field, type="bytes")
            if field.type == "payload" and random.random() < 0.5
            else field
            for field in example.fields
        ]
        example.big_endian ^= random.random() < 0.4
        example.origin = int(random.integers(8)) if random.random() < 0.15 else 0
        yield example
