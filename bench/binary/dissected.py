"""The messages of a capture, with the fields that Wireshark's dissectors give them."""

import functools
import re
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from kinds import Kind

MOST_PACKETS = 600
LEAST_NUMBERS = 3
# A dissector that passes over more than this between its fields is no truth.
MOST_SKIPPED = 0.1
TYPES = {
    r"FT_(U?INT\d+|BOOLEAN|CHAR|IPv4|ABSOLUTE_TIME|RELATIVE_TIME)": "int",
    r"FT_(FLOAT|DOUBLE)": "real",
    r"FT_STRING.*": "text",
    r"FT_(BYTES|ETHER|IPv6|GUID|EUI64|UINT_BYTES|UINT_STRING|OID)": "bytes",
    r"FT_PROTOCOL": "layer",
}


class Span(NamedTuple):
    start: int
    end: int
    type: str
    name: str = ""
    order: str = ""


@functools.cache
def declared_types() -> dict[str, str]:
    types = {}
    for line in subprocess.check_output(["tshark", "-G", "fields"], text=True).splitlines():
        row = line.split("\t")
        if row[0] == "P":
            types[row[2]] = "layer"
        for pattern, name in TYPES.items() if row[0] == "F" else []:
            if re.fullmatch(pattern, row[3]):
                types[row[2]] = "packed" if name == "int" and int(row[6], 0) else name
    return types


def layers(words: list[str]) -> Iterator[tuple[Span, list[Span]]]:
    stack: list[tuple[Span, list[Span]]] = []
    for word in words:
        name, at, size, order = word.split(",")
        span = Span(int(at), int(at) + int(size), declared_types().get(name, ""), name, order)
        # Options of a header are protocols to Wireshark, with a dot in their names.
        if span.type == "layer" and "." not in name:
            stack.append((span, []))
        elif stack and span.type not in ("", "layer"):
            layer, fields = stack[-1]
            if layer.start <= span.start and span.end <= layer.end:
                fields.append(span)
    return iter(stack)


def leaves(spans: list[Span]) -> list[Span]:
    """Numbers that overlap are one word. Anything else counts only if no field lies inside it."""
    numbers = [s for s in spans if s.type in ("int", "packed", "real") and s.end - s.start <= 8]
    others = sorted((s for s in spans if s not in numbers), key=lambda s: s.end - s.start)
    found: list[Span] = []
    for span in sorted(numbers, key=lambda s: (s.start, -s.end)):
        if found and span.start < found[-1].end:
            packed = "packed" in (span.type, found[-1].type)
            found[-1] = found[-1]._replace(
                end=max(found[-1].end, span.end), type="packed" if packed else found[-1].type
            )
        else:
            found.append(span._replace(type="real" if span.type == "real" else "int"))
    for span in others:
        if all(span.end <= other.start or other.end <= span.start for other in found):
            found.append(span._replace(type="text" if span.type == "text" else "bytes"))
    return sorted(found)


def tiled(layer: Span, spans: list[Span]) -> list[Span]:
    """The fields with the gaps filled in, or none if they say too little."""
    fields, at, skipped = [], layer.start, 0
    for span in leaves(spans):
        if span.start > at:
            fields.append(Span(at, span.start, "bytes"))
            skipped += span.start - at
        fields.append(span)
        at = span.end
    numbers = sum(span.type not in ("text", "bytes") for span in fields)
    if numbers < LEAST_NUMBERS or skipped > MOST_SKIPPED * (at - layer.start):
        return []
    return fields + ([Span(at, layer.end, "bytes")] if at < layer.end else [])


def kinds(path: Path) -> Iterable[Kind]:
    """Messages are of one kind if they have the same fields in the same order."""
    script = Path(__file__).with_name("fields.lua")
    lines = subprocess.run(
        ["tshark", "-q", "-n", "-r", path, "-c", str(MOST_PACKETS), "-X", f"lua_script:{script}"],
        capture_output=True,
        text=True,
        check=False,
    ).stdout.splitlines()
    found: dict[tuple[str, ...], Kind] = {}
    for words in (line.split() for line in lines if "_ws.malformed" not in line):
        for layer, spans in layers(words[1:]):
            fields = tiled(layer, spans)
            if fields:
                key = (layer.name, *(span.name for span in fields))
                # A field counts as big-endian unless its dissector says otherwise, and some forget.
                wide = [s for s in fields if s.type in ("int", "real") and s.end - s.start > 1]
                little = 3 * sum(span.order == "l" for span in wide) > len(wide)
                fresh = Kind(layer.name, path.name, not little, [span.type for span in fields])
                found.setdefault(key, fresh).add(
                    bytes.fromhex(words[0])[layer.start : layer.end],
                    [span.start - layer.start for span in fields],
                )
    return found.values()
