"""Kinds of message with their true fields, one JSON object a line."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field

LEAST_SAMPLES = 10
MOST_SAMPLES = 500


@dataclass
class Kind:
    """A type is one of int, packed, real, text and bytes. A message is its hex, and its fields' starts."""

    protocol: str
    name: str
    big_endian: bool
    types: list[str]
    messages: dict[str, list[int]] = field(default_factory=dict)

    def add(self, message: bytes, starts: list[int]) -> None:
        if len(self.messages) < MOST_SAMPLES:
            self.messages[message.hex()] = starts


def write(kinds: Iterable[Kind]) -> str:
    return "".join(json.dumps(asdict(kind), separators=(",", ":")) + "\n" for kind in kinds)


def read(path: str) -> Iterator[Kind]:
    with open(path, encoding="utf-8") as file:
        for line in file:
            yield Kind(**json.loads(line))
