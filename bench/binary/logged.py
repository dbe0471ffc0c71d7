"""The records of logs that declare their own layouts: PX4's ULog, ArduPilot's DataFlash and FIT."""

import itertools
import re
import struct
from collections.abc import Iterable
from pathlib import Path

from kinds import Kind

Layout = list[tuple[str, int]]


class Records:
    def __init__(self, protocol: str, path: Path) -> None:
        self.protocol = protocol
        self.file = path.name
        self.kinds: dict[str, Kind] = {}

    def add(self, name: str, layout: Layout, record: bytes, big_endian: bool = False) -> None:
        starts = [0, *itertools.accumulate(size for _, size in layout)]
        # ULog leaves out the padding at the end.
        count = sum(start < len(record) for start in starts[:-1])
        types = [each for each, _ in layout[:count]]
        fresh = Kind(self.protocol, f"{self.file} {name}", big_endian, types)
        self.kinds.setdefault(f"{name} {layout}", fresh).add(record, starts[:count])


def ulog(path: Path) -> Iterable[Kind]:
    data, at, records = path.read_bytes(), 16, Records("ulog", path)
    formats: dict[str, str] = {}
    topics: dict[bytes, tuple[str, Layout]] = {}

    def layout(name: str) -> Layout:
        found: Layout = []
        for declared, count, label in re.findall(r"(\w+)(?:\[(\d+)])? (\w+)", formats[name]):
            times = int(count or 1)
            if declared in formats:
                found += layout(declared) * times
            elif declared == "char" or label.startswith("_padding"):
                found.append(("text" if declared == "char" else "bytes", times))
            elif declared in ("float", "double"):
                found += [("real", 4 if declared == "float" else 8)] * times
            else:
                found += [("int", int(re.sub(r"\D", "", declared) or 8) // 8)] * times
        return found

    while at + 3 <= len(data):
        size, tag = struct.unpack_from("<Hc", data, at)
        body = data[at + 3 : at + 3 + size]
        at += 3 + size
        if tag == b"F":
            name, _, fields = body.decode().partition(":")
            formats[name] = fields
        elif tag == b"A":
            topics[body[1:3]] = f"{body[3:].decode()} {body[0]}", layout(body[3:].decode())
        elif tag == b"D" and body[:2] in topics and at <= len(data):
            records.add(*topics[body[:2]], body[2:])
    return records.kinds.values()


def dataflash(path: Path) -> Iterable[Kind]:
    letters = {"bBM": ("int", 1), "hHcC": ("int", 2), "iIeEL": ("int", 4), "qQ": ("int", 8)}
    letters |= {"f": ("real", 4), "d": ("real", 8), "n": ("text", 4), "N": ("text", 16)}
    types = {"Z": ("text", 64)} | {c: each for group, each in letters.items() for c in group}
    data, at, records = path.read_bytes(), 0, Records("dataflash", path)
    formats = {0x80: ("FMT", [types[c] for c in "BBnNZ"])}
    while data[at : at + 2] == b"\xa3\x95" and data[at + 2] in formats:
        name, layout = formats[data[at + 2]]
        size = sum(size for _, size in layout)
        body = data[at + 3 : at + 3 + size]
        at += 3 + size
        if len(body) == size:
            records.add(name, layout, body)
        if name == "FMT":
            label, codes = (part.rstrip(b"\0").decode() for part in (body[2:6], body[6:22]))
            formats[body[0]] = label, [types[c] for c in codes]
    return records.kinds.values()


def fit(path: Path) -> Iterable[Kind]:
    widths = [1, 1, 1, 2, 2, 4, 4, 0, 4, 8, 1, 2, 4, 0, 8, 8, 8]
    data, records = path.read_bytes(), Records("fit", path)
    at, end = data[0], min(len(data), data[0] + struct.unpack_from("<I", data, 4)[0])
    formats: dict[int, tuple[str, Layout, bool]] = {}
    while at < end:
        header = data[at]
        if header & 0xC0 == 0x40:
            big, layout = data[at + 2] == 1, []
            name = str(int.from_bytes(data[at + 3 : at + 5], "big" if big else "little"))
            at += 5
            for is_extra in (False, True) if header & 0x20 else (False,):
                for _, size, base in struct.iter_unpack("3B", data[at + 1 : at + 1 + 3 * data[at]]):
                    width = 0 if is_extra else widths[base & 0x1F]
                    if width and size % width == 0:
                        layout += [("real" if base in (0x88, 0x89) else "int", width)] * (
                            size // width
                        )
                    else:
                        layout.append(("text" if base == 7 else "bytes", size))
                at += 1 + 3 * data[at]
            formats[header & 0x0F] = name, layout, big
        else:
            name, layout, big = formats[header >> 5 & 3 if header & 0x80 else header & 0x0F]
            size = sum(size for _, size in layout)
            at += 1 + size
            if at <= end:
                records.add(name, layout, data[at - size : at], big)
    return records.kinds.values()
