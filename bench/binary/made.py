"""Made records whose values move as those of games and instruments do."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from examples import Bytes, Example, Field, sample_count

Numbers = NDArray[np.int64]
Reals = NDArray[np.floating]
# Ticks in a second, and seconds before 1970: Unix, Windows, .NET and NTP.
DATES = [(10**3, 0), (10**6, 0), (10**9, 0), (10**7, 11644473600), (10**7, 62135596800)]
DATES += [(2**32, 2208988800)]
ALPHABETS = [b"aaeeeiioounnrrssttllmdkhcbgpvyz_ 12"] * 3 + [b"0123456789abcdef", b"AABCDEEFILNORST"]


class Maker:
    def __init__(self, random: Generator) -> None:
        self.random = random
        self.count = sample_count(random)
        self.pauses = self.between(0.002, 100) * (
            random.exponential(size=self.count)
            if self.chance(0.6)
            else 1 + random.normal(size=self.count) * self.between(1e-5, 0.1)
        )
        # Messages about several entities take turns, and each has values of its own.
        self.entities = random.integers(
            1 if self.chance(0.6) else int(self.between(2, 30)), size=self.count
        )
        # Fields often change together, or are left out together.
        self.events = random.random((2, self.count)) < self.between(0.02, 0.7)
        self.unused = random.random((2, self.count)) < random.uniform(0.1, 0.9)
        self.stickiness, self.sparseness = random.random(2) ** 3 * 0.8

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def between(self, least: float, most: float) -> float:
        return float(least * (most / least) ** self.random.random())

    def held(self, values: Reals) -> Reals:
        """The same values, perhaps changing only now and then, or zero when not in use."""
        if self.entities.any() and self.chance(0.35):
            values = values[self.entities % self.count]
        elif self.chance(self.stickiness):
            changes = self.random.random(self.count) < self.between(0.02, 0.7)
            changes = changes if self.chance(0.5) else self.events[self.random.choice(2)]
            values = values[np.maximum.accumulate(np.arange(self.count) * changes)]
        if self.chance(self.sparseness):
            unused = self.random.choice(self.unused)
            values = np.where(unused, 0.0 if self.chance(0.85) else -1.0, values)
        return values

    def quantity(self, scale: float) -> Callable[[], Reals]:
        """Gives like values each time, as the axes of one vector are."""
        random, count = self.random, self.count
        style, signed, fine = random.integers(6), self.chance(0.45), self.between(1e-4, 0.3)
        fine = fine / 1000 if self.chance(0.12) else fine

        def values() -> Reals:
            centres = (random.normal() + random.normal(size=30) * fine**0.5)[self.entities]
            noise, choices = random.normal(size=count), int(self.between(3, 30))
            found = [
                centres + noise.cumsum() * fine / 3,
                centres + noise.cumsum().cumsum() * fine / count,
                centres + noise * fine,
                random.uniform(-1, 1, count),
                np.sign(noise) * scale ** -random.random(count) if scale > 1 else noise,
                random.uniform(-1, 1, choices)[random.zipf(1.6, count) % choices],
            ][style]
            return self.held(scale * (found if signed else np.abs(found)))

        return values

    def integers(self, size: int) -> Callable[[], Numbers]:
        random, count = self.random, self.count
        top = 2.0 ** min(size * 8 - 1, 44)
        style = random.choice(8, p=[0.37, 0.15, 0.09, 0.1, 0.13, 0.04, 0.04, 0.08])
        scale = top ** random.uniform(0.25 if size > 1 else 0.4, 1)
        quantity = self.quantity(scale)
        unit = random.choice([1, 5, 10, 100], p=[0.85, 0.04, 0.08, 0.03]) if size > 1 else 1
        if size == 8 and self.chance(0.65):
            style = 3

        def values() -> Numbers:
            start = int(random.random() * scale)
            if style == 0:
                return (quantity() / unit).astype(np.int64) * unit
            if style == 1:
                choices = int(self.between(2, 16))
                return self.held(random.integers(choices, size=count).astype(np.float64)).astype(
                    np.int64
                )
            if style == 2:
                steps = 1 if self.chance(0.6) else int(self.between(2, 30))
                return start * self.chance(0.6) + (1 + random.integers(steps, size=count)).cumsum()
            if style == 3:
                return self.clock(size)
            if style == 4:
                base = int(top ** random.uniform(0.5, 1))
                base = base if self.chance(0.6) else 1 << base.bit_length() - 1
                pool = base + random.integers(
                    int(self.between(3, base + 4)), size=int(self.between(3, 60))
                )
                ids = self.held(random.choice(pool, count) * 1.0).astype(np.int64)
                return ids * ~random.choice(self.unused) if self.chance(0.15) else ids
            if style == 5:
                return random.integers(-(2**63), 2**63, size=count)
            if style == 6:
                return random.integers(2, size=count)
            return np.full(count, random.choice([0, 0, 0, 1, -1, start, start % 64]))

        return values

    def clock(self, size: int) -> Numbers:
        random = self.random
        if size == 8 and self.chance(0.7):
            ticks, before = DATES[random.integers(len(DATES))]
            start = (int(random.integers(10**9, 2 * 10**9)) + before) * ticks
        elif size == 4 and self.chance(0.3):
            ticks, start = 1, int(random.integers(10**9, 2 * 10**9))
        else:
            ticks = int(random.choice([10**6, 10**9] if size == 8 else [10, 10**3, 10**3, 10**6]))
            start = int(ticks * self.between(1, 10**6))
        start = (start + 2**63) % 2**64 - 2**63
        now: Numbers = start + (np.abs(self.pauses).cumsum() * ticks).astype(np.int64)
        return now // 1000 * 1000 if size == 8 and start > 0 and self.chance(0.1) else now

    def reals(self) -> Callable[[], Reals]:
        quantity = self.quantity(self.between(0.001, 20000))
        decimals = self.random.choice([20, 3, 2, 1, 0], p=[0.7, 0.08, 0.1, 0.05, 0.07])
        step = self.between(1e-4, 0.3) if self.chance(0.15) else 0

        def values() -> Reals:
            found = quantity()
            found = np.full(self.count, found[0] * self.chance(0.5)) if self.chance(0.12) else found
            return (found / step).round() * step if step else found.round(decimals)

        return values

    def packed(self, size: int) -> Numbers:
        word, low = np.zeros(self.count, np.int64), 0
        flags = self.chance(0.5)
        while low < size * 8:
            bits = 1 if flags else int(self.random.integers(1, size * 3 + 2))
            used = self.random.uniform(0.3, 1) * 2**bits
            if self.chance(0.45 / size**0.5 if flags else 0.9):
                word |= self.random.integers(max(2, used), size=self.count) << low
            low += bits
        return word

    def text(self, size: int) -> Bytes:
        """Names that may begin alike, padded with zeros or spaces."""
        random, count = self.random, int(self.between(2, 60))
        names = random.choice(list(ALPHABETS[random.integers(len(ALPHABETS))]), (count, size))
        names[:, 0] = random.integers(65, 91, count) if self.chance(0.5) else names[:, 0]
        alike = [
            np.zeros(size, bool),
            np.arange(size) < random.integers(size),
            random.random(size) < 0.5,
        ]
        names = np.where(alike[random.choice(3, p=[0.6, 0.25, 0.15])], names[0], names)
        lengths = random.integers(3, min(size, 20) + 1, (count, 1)) if self.chance(0.8) else size
        padded = np.where(np.arange(size) < lengths, names, 32 * self.chance(0.1)).astype(np.uint8)
        return padded[self.random.integers(len(names), size=self.count)]

    def noise(self, size: int) -> Bytes:
        return self.random.integers(256, size=(self.count, size), dtype=np.uint8)

    def low_bytes(self, values: NDArray[np.generic], size: int) -> Bytes:
        return np.ascontiguousarray(values).view(np.uint8).reshape(self.count, -1)[:, :size]

    def group(self, sizes: NDArray[np.float64], reals: float) -> list[Field]:
        random = self.random
        size = int(random.choice([1, 2, 4, 8], p=sizes))
        times = range(1 if self.chance(0.75) else random.integers(2, 5))
        if self.chance(0.06):
            size = int(random.choice([6, 8, 10, 12, 16, 16, 20, 24, 32]))
            is_text = self.chance(0.7)
            return [Field("text", self.text(size)) if is_text else Field("bytes", self.noise(size))]
        if size < 8 and self.chance(0.05):
            return [Field("packed", self.low_bytes(self.packed(size), size))]
        if size >= 4 and self.chance(reals):
            real = self.reals()
            precision = "<f4" if self.chance(0.2) else "<f8"
            vector = [real().astype(precision).astype(f"<f{size}") for _ in times]
            return [Field("real", self.low_bytes(values, size)) for values in vector]
        integer = self.integers(size)
        return [Field("int", self.low_bytes(integer().astype("<i8"), size)) for _ in times]

    def example(self) -> Example:
        """Fields are aligned by padding, or sorted by size, or packed as they come."""
        random = self.random
        sizes, reals = random.dirichlet([1.3, 1.2, 2.5, 0.45]), random.random() ** 1.5
        fields = [
            field for _ in range(random.integers(1, 11)) for field in self.group(sizes, reals)
        ]
        lengths = np.zeros(self.count, np.int64)
        if self.chance(0.25):
            lengths = random.integers(int(self.between(2, 200)), size=self.count)
            size = int(random.choice([1, 2, 2, 4]))
            length = Field("int", self.low_bytes(lengths + random.integers(30), size))
            at = random.integers(min(4, len(fields)) + 1)
            fields[at:at] = [length] if self.chance(0.6) else []
        style = random.choice(4, p=[0.45, 0.2, 0.32, 0.03])
        if style == 0:
            loose, fields = fields, []
            for field in loose:
                gap = -sum(each.size for each in fields) % min(4, field.size & -field.size)
                fields += [Field("int", self.low_bytes(self.integers(1)(), 1)) for _ in range(gap)]
                for filler in fields[len(fields) - gap :] if self.chance(0.35) else []:
                    filler.columns = filler.columns * 0
                fields.append(field)
        elif style == 1:
            fields.sort(key=lambda field: -field.size if field.size <= 8 else 0)
        elif style == 3:
            fields = [Field("bytes", self.noise(int(self.between(4, 100))))]
        return Example(fields, [bytes(length) for length in lengths], self.chance(0.5))
