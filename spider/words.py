"""Sentences that a server can put into another language. On their own they are English.

Write each one whole, as a literal with named places, so that `make words` finds it.
"""

from typing import Self


class Sentence(str):
    """English text that remembers what it was made from. A value may be a `Sentence` too."""

    template: str
    #: If set, this is the template for every `count` but 1.
    plural: str | None
    values: dict[str, object]

    def __new__(cls, template: str, plural: str | None, values: dict[str, object]) -> Self:
        english = plural if plural and values["count"] != 1 else template
        sentence = super().__new__(cls, english % values if values else english)
        sentence.template, sentence.plural, sentence.values = template, plural, values
        return sentence

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        return type(self), (self.template, self.plural, self.values)


class Grouped(int):
    """A value whose thousands are set apart, as the reader's language does it."""

    def __str__(self) -> str:
        return f"{int(self):,}"


def say(template: str, /, **values: object) -> Sentence:
    """`say("Move %(card)s.", card="7♠")`."""
    return Sentence(template, None, values)


def say_counted(singular: str, plural: str, count: int, /, **values: object) -> Sentence:
    """`say_counted("%(count)s move", "%(count)s moves", 3)`."""
    return Sentence(singular, plural, {"count": count, **values})


def joined(*sentences: Sentence, between: str = " ") -> Sentence:
    """Whole sentences, one after another."""
    places: dict[str, object] = {str(place): each for place, each in enumerate(sentences)}
    return Sentence(between.join(f"%({place})s" for place in places), None, places)
