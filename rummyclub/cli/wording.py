"""Where the command line puts messages into words: its answers, its help and its usage errors."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from rummyclub.text.messages import Message, words

_Function = TypeVar("_Function", bound=Callable[..., Any])


def say(message: Message, *, err: bool = False) -> None:
    click.echo(words(message), err=err)


class UsageFault(click.UsageError):
    def __init__(self, message: Message) -> None:
        super().__init__(words(message))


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
    pass


class Group(_WordedHelp, click.Group):
    pass


class _Option(_WordedHelp, click.Option):
    pass


def option(*names: str, help: Message, **settings: Any) -> Callable[[_Function], _Function]:
    return click.option(*names, cls=_Option, help=help, **settings)
