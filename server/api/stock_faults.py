"""DRF's own complaints as sentences of ours, so that they are in every language that we have."""

from typing import Final

from spider.words import Sentence, say, say_counted

_FIXED: Final = (
    say("This field is required."),
    say("This field may not be null."),
    say("This field may not be blank."),
    say("This list may not be empty."),
    say("Not a valid string."),
    say("Null characters are not allowed."),
    say("A valid integer is required."),
    say("Must be a valid boolean."),
)
_NO_CHOICE: Final = '" is not a valid choice.'


def as_sentence(fault: str, field: object) -> str:
    """Any other fault stays as it is."""
    known: list[Sentence] = [*_FIXED]
    if (longest := getattr(field, "max_length", None)) is not None:
        known.append(
            say_counted(
                "Ensure this field has no more than %(count)s character.",
                "Ensure this field has no more than %(count)s characters.",
                longest,
            )
        )
    if (most := getattr(field, "max_value", None)) is not None:
        known.append(say("Ensure this value is less than or equal to %(most)s.", most=most))
    if (least := getattr(field, "min_value", None)) is not None:
        known.append(say("Ensure this value is greater than or equal to %(least)s.", least=least))
    if fault.endswith(_NO_CHOICE):
        given = fault.removesuffix(_NO_CHOICE)[1:]
        known.append(say('"%(value)s" is not a valid choice.', value=given))
    return next((sentence for sentence in known if sentence == fault), fault)
