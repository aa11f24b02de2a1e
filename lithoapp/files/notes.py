"""What the readers assumed, and how like remarks about many files fold into one sentence."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from lithoapp.wells.names import listed, natural_order


@dataclass(frozen=True)
class Note:
    """`text` has no full stop. `samples` is kept apart from it, so that it can be summed."""

    place: str
    text: str
    samples: int = 0


@dataclass(frozen=True)
class Notebook:
    """Collects the notes about one place."""

    place: str
    notes: list[Note] = field(default_factory=list)

    def __call__(self, text: str, samples: int = 0) -> None:
        self.notes.append(Note(self.place, text, int(samples)))


def fold(notes: Iterable[Note], with_places: bool = True) -> tuple[str, ...]:
    """One sentence for each distinct text, naming the files that it holds for."""
    groups: dict[str, list[Note]] = {}
    for note in notes:
        groups.setdefault(note.text, []).append(note)
    sentences = []
    for text, group in groups.items():
        places = listed(sorted({note.place for note in group if note.place}, key=natural_order), 2)
        samples = sum(note.samples for note in group)
        count = f" ({samples:,} sample{'s' * (samples != 1)})" if samples else ""
        sentences.append(f"{places}: " * bool(places and with_places) + f"{text}{count}.")
    return tuple(sentences)


def line_numbers(lines: Iterable[int]) -> str:
    numbers = list(lines)
    return f"line{'s' * (len(numbers) > 1)} {listed(numbers)}"
