"""Where the command line puts messages into words: its answers, its help and its usage errors."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

from rummyclub.text.messages import Message, from_file, msg, speak, words
from rummyclub.text.recalling import recalled
from rummyclub.text.words import alternatives, quoted

_Function = TypeVar("_Function", bound=Callable[..., Any])
# Click words these itself. Being in the catalogues, they are found again in its English.
_CLICK_SAYS = (
    *(msg("Options"), msg("Commands"), msg("Positional arguments")),
    *(msg("Show this message and exit."), msg("Show the version and exit.")),
    msg("Missing command."),
    msg("Missing argument {name}.", name=""),
    msg("Missing option {name}.", name=""),
    msg("No such option {name}.", name=""),
    msg("No such command {name}.", name=""),
    msg("Did you mean {name}?", name=""),
    msg("Option {name} requires an argument.", name=""),
    msg("Option {name} does not take a value.", name=""),
    msg("Got unexpected extra argument ({name})", name=""),
    msg("Got unexpected extra arguments ({name})", name=""),
    msg("Invalid value for {name}: {why}", name="", why=""),
    msg("{name} is not one of {choices}.", name="", choices=""),
    msg("{name} is not a valid integer.", name=""),
    msg("{name} is not a valid integer range.", name=""),
    msg("{name} is not in the range {range}.", name="", range=""),
)


def choose_language(_: click.Context, __: click.Parameter, language: str | None) -> None:
    if language is None:
        return
    from rummyclub.desk.core.languages import catalogue_of, languages

    if language not in languages():
        known, given = alternatives(languages()), quoted(language)
        raise UsageFault(msg("--lang must be {known}, not {given}.", known=known, given=given))
    speak(catalogue_of(language))


def show_fault(error: click.ClickException) -> None:
    """As click would, but in the language being spoken."""
    if isinstance(error, click.exceptions.NoArgsIsHelpError):
        error.show()
        return
    if context := getattr(error, "ctx", None):
        click.echo(context.get_usage(), err=True)
        say(msg("Try '{command} --help' for help.", command=context.command_path), err=True)
        click.echo(err=True)
    say(msg("Error: {why}", why=recalled(error.format_message())), err=True)


def say(message: Message, *, err: bool = False) -> None:
    click.echo(words(message), err=err)


class UsageFault(click.UsageError):
    def __init__(self, message: Message) -> None:
        super().__init__(words(message))


class _Formatter(click.HelpFormatter):
    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        super().write_usage(prog, args, words(msg("Usage:")) + " ")

    def write_heading(self, heading: str) -> None:
        super().write_heading(words(from_file(heading)))

    def write_dl(self, rows: Iterable[tuple[str, str]], *sizes: int, **named: int) -> None:
        worded = {str(said): words(said) for said in _CLICK_SAYS}
        super().write_dl([(name, worded.get(text, text)) for name, text in rows], *sizes, **named)


class _Context(click.Context):
    formatter_class = _Formatter


class _WordedHelp:
    """Help is declared on import, before the language is known, so it is worded when read."""

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self._help: str | None = settings.get("help")  # Click's own tidying loses the template.

    @property
    def help(self) -> str | None:
        return self._help and words(self._help)

    @help.setter
    def help(self, text: str | None) -> None:
        self._help = text


class Command(_WordedHelp, click.Command):
    context_class = _Context


class Group(_WordedHelp, click.Group):
    context_class = _Context


class _Option(_WordedHelp, click.Option):
    pass


def option(*names: str, help: Message, **settings: Any) -> Callable[[_Function], _Function]:
    return click.option(*names, cls=_Option, help=help, **settings)
