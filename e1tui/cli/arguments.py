"""The one argument parser: a command lists its arguments, and they are read and explained here.

It is not `argparse`, whose imports and set-up would add a sixth to a lookup: 3.3 Python starts in
place of 2.8, where three are allowed.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from types import SimpleNamespace

from e1tui.cli.printing import warn, width_of
from e1tui.errors import Failure
from e1tui.messages import tr


class Options(SimpleNamespace):
    """The value of each of a command's arguments, under that argument's `field`."""


class Misuse(Failure):
    """The command line does not fit the command's arguments."""


class Argument:
    """One argument, declared as its help shows it.

    `--all` is a switch and `--kb DIR` an option with a value; `KEY` is positional. A value in
    `[]` may be left out, and one with `...` may be repeated, which gives a list.
    """

    def __init__(
        self,
        usage: str,
        purpose: str = "",  # a message, which is translated where it is shown
        field: str = "",  # by default, its name in lower case
        choices: Collection[str] = (),
        convert: Callable[[str], object] = str,
        implied: object = True,  # its value when the option stands without one
        exclusive: bool = False,  # at most one of the options so marked may be given
        greedy: bool = False,  # whether it takes all the words up to the next option
    ) -> None:
        self.usage, self.purpose, self.choices = usage, purpose, choices
        self.convert, self.implied, self.exclusive = convert, implied, exclusive
        self.greedy = greedy
        self.name = usage.split()[0].strip("[.]")
        self.field = field or self.name.lstrip("-").replace("-", "_").lower()
        self.is_option = usage.startswith("-")
        self.is_switch = self.is_option and usage == self.name
        self.is_optional, self.repeats = "[" in usage, "..." in usage

    def value_of(self, word: str) -> object:
        try:
            value = self.convert(word)
        except ValueError:
            raise Misuse(tr("{name}: invalid value {word!r}", name=self.name, word=word)) from None
        if self.choices and value not in self.choices:
            raise Misuse(
                tr(
                    "{name}: invalid choice {word!r}; the choices are {choices}",
                    name=self.name,
                    word=word,
                    choices=", ".join(self.choices),
                )
            )
        return value


def read(arguments: Sequence[Argument], words: Sequence[str]) -> Options:
    """The values that `words` give. Options may stand anywhere before a `--`."""
    values: dict[str, object] = {
        each.field: False if each.is_switch else None for each in arguments
    }
    lists: dict[str, list[object]] = {each.field: [] for each in arguments if each.repeats}
    given = list(_given(arguments, list(words)))
    if len(rivals := {each.name for each, _ in given if each.exclusive}) > 1:
        *some, last = sorted(rivals)
        raise Misuse(
            tr("{some} and {last} are not allowed together", some=", ".join(some), last=last)
        )
    for argument, value in given:
        if argument.repeats:
            lists[argument.field].append(value)
            continue
        if values[argument.field] not in (None, False, value):
            warn(
                tr(
                    "{name} is given more than once; only the last counts: {value}",
                    name=argument.name,
                    value=value,
                )
            )
        values[argument.field] = value
    return Options(**values | lists)


def _given(arguments: Sequence[Argument], words: list[str]) -> Iterator[tuple[Argument, object]]:
    """Each argument that is given, with its value."""
    options = {each.name: each for each in arguments if each.is_option}
    positional = []
    while words and (word := words.pop(0)) != "--":
        name, equals, value = word.partition("=")
        if not _is_option(word):
            positional.append(word)
        elif not (option := options.get(name)) or (option.is_switch and equals):
            raise Misuse(tr("unrecognized option {word}", word=word))
        elif equals:
            yield option, option.value_of(value)
        elif not option.is_switch and words and not _is_option(words[0]):
            yield option, option.value_of(words.pop(0))
            while option.greedy and words and not _is_option(words[0]):
                yield option, option.value_of(words.pop(0))
        elif option.is_switch or option.is_optional:
            yield option, option.implied
        else:
            raise Misuse(tr("{name} needs a value", name=name))
    yield from _in_order([each for each in arguments if not each.is_option], positional + words)


def _in_order(arguments: list[Argument], words: list[str]) -> Iterator[tuple[Argument, object]]:
    """Share out the positional words. An argument that repeats leaves one for each later one."""
    for at, argument in enumerate(arguments, 1):
        count = max(0, len(words) - len(arguments[at:])) if argument.repeats else 1
        own, words = words[:count], words[count:]
        if not own and not argument.is_optional:
            raise Misuse(tr("{name} is required", name=argument.name))
        yield from ((argument, argument.value_of(word)) for word in own)
    if words:
        raise Misuse(tr("unrecognized arguments: {words}", words=" ".join(words)))


def _is_option(word: str) -> bool:
    """Whether a word is meant as an option. `-`, `-1` and `- a point` are plain values."""
    name = word.partition("=")[0]
    is_named = name.startswith("-") and name.lstrip("-")[:1].isalpha() and " " not in name
    return is_named or word == "--"


def usage_of(command: str, arguments: Sequence[Argument]) -> str:
    """The first lines of the help: the command with all its arguments."""
    opening = tr("usage: {command}", command=command)
    lines: list[str] = [opening]
    for each in arguments:
        shown = f" [{each.usage}]" if each.is_option else f" {each.usage}"
        if width_of(lines[-1] + shown) > 80:
            lines.append(" " * width_of(opening))
        lines[-1] += shown
    return "\n".join(lines)


def explained(heading: str, arguments: Sequence[Argument]) -> str:
    """A section of the help, with a line for each argument."""
    lines = [heading]
    for each in arguments:
        choices = f"{{{', '.join(each.choices)}}} " if each.choices else ""
        lines.append(f"  {each.usage:<20}  {choices}{tr(each.purpose)}".rstrip())
    return "\n".join(lines)
