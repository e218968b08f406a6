"""Cuts a release's surface down to what its manual shows, which is all that is promised."""

import re

_FOR_CONTRIBUTORS = ("architecture.md", "development.md")


def documented(surface, release):
    """A Python name counts if the manual's code has it. Flags, routes and settings all count."""
    words = _words_in_code(release)
    names = {part for word in words for part in word.split(".")}

    def is_shown(module, name=None):
        known = any(word == module or word.startswith(f"{module}.") for word in words)
        return known and (name is None or name.partition(".")[0] in names)

    def kept(part):
        for owner, offered in part.items():
            module, _, name = owner.partition(":")
            is_python = re.fullmatch(r"spider(\.\w+)*", module)
            if not is_python or (name and is_shown(module, name)):
                yield owner, offered
            elif not name and is_shown(module):
                yield owner, [each for each in offered if each in names or each.startswith("-")]

    return {title: dict(kept(part)) for title, part in surface.items()}


def _words_in_code(release):
    pages = [release / "README.md", *(release / "docs").glob("*.md")]
    prose = "".join(page.read_text() for page in pages if page.name not in _FOR_CONTRIBUTORS)
    code = re.findall(r"```.*?```|`[^`\n]+`", prose, re.DOTALL)
    code += [example.read_text() for example in (release / "docs/examples").glob("*.py")]
    return set(re.findall(r"\w+(?:\.\w+)*", " ".join(code)))
