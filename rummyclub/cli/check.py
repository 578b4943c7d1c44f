"""`rummyclub check`: judge a hand."""

import json
from collections.abc import Iterator
from typing import Any, BinaryIO, assert_never

import click

from rummyclub.cli.batch import Question, answer_each, batch_option, given, json_option
from rummyclub.cli.wording import Command, UsageFault, option
from rummyclub.rules.catalogue import load_rules
from rummyclub.rules.judge import judge
from rummyclub.rules.melds import MeldKind
from rummyclub.rules.verdict import Verdict
from rummyclub.text.messages import Message, msg, words
from rummyclub.text.words import spaced


@click.command(
    cls=Command,
    help=msg(
        "Judge a hand: is it a valid declaration, and what does it count?\n\nWrite CARDS "
        "like AS 10H JK, or a suit and its ranks like s345. Divide them with '|' to "
        "have them judged as shown; otherwise they get the best arrangement."
    ),
)
@option("--rules", metavar="NAME|FILE", help=msg("The game, such as club-21, or a TOML file."))
@option("--joker", metavar="CARD", help=msg("The cut card. Basic rummy has none."))
@option("--neighbours", is_flag=True, help=msg("The table agreed that neighbours are jokers."))
@option("--drawn", is_flag=True, help=msg("The hand holds the drawn card too."))
@json_option
@batch_option
@click.argument("cards", nargs=-1)
def check(
    rules: str | None,
    joker: str | None,
    neighbours: bool,
    drawn: bool,
    as_json: bool,
    batch: BinaryIO | None,
    cards: tuple[str, ...],
) -> None:
    if batch:
        if rules or joker or neighbours or drawn or cards:
            raise UsageFault(msg("With --batch, each line gives its own rules, joker and cards."))
        answer_each(batch, _answer)
        return
    if not (rules and cards):
        raise UsageFault(msg("Give --rules and the cards, or --batch."))
    verdict = judge(load_rules(rules), " ".join(cards), joker, neighbours=neighbours, drawn=drawn)
    click.echo(json.dumps(verdict.as_json()) if as_json else "\n".join(_described(verdict)))


def _answer(question: Question) -> dict[str, Any]:
    return judge(
        load_rules(given(question, "rules", str)),
        given(question, "cards", str),
        given(question, "joker", str, ""),
        neighbours=given(question, "neighbours", bool, False),
        drawn=given(question, "drawn", bool, False),
    ).as_json()


def _meld_name(kind: MeldKind) -> Message:
    match kind:
        case MeldKind.PURE:
            return msg("pure")
        case MeldKind.TANALA:
            return msg("tanala")
        case MeldKind.SEQUENCE:
            return msg("sequence")
        case MeldKind.SET:
            return msg("set")
    assert_never(kind)


def _described(verdict: Verdict) -> Iterator[str]:
    yield words(verdict.summary)
    yield from (f"- {words(fault)}" for fault in verdict.faults)
    rows = (
        *((_meld_name(meld.kind), meld.cards) for meld in verdict.melds),
        (msg("unmatched"), verdict.unmatched),
        (msg("spare"), verdict.spare),
        (msg("discard"), (verdict.discard,) if verdict.discard else ()),
    )
    yield from (f"{words(name):<10} {spaced(cards)}" for name, cards in rows if cards)
