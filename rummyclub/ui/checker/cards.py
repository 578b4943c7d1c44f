"""Cards as the checker draws them, and as they are picked with the mouse."""

from collections.abc import Collection, Iterable, Iterator
from typing import assert_never

from PySide6.QtWidgets import QLineEdit

from rummyclub.rules.cards import FANTOOSH, RANK_NAMES, STANDARD_PACK, SUIT_SIGNS, SUITS, Card
from rummyclub.rules.melds import Meld, MeldKind
from rummyclub.rules.shown import ShownGroup
from rummyclub.rules.verdict import Verdict
from rummyclub.ui.widgets.baize import STAR, CardFace, Pile
from rummyclub.ui.widgets.keypad import Key, Keypad
from rummyclub.ui.words import tr

RED_SUITS = ("H", "D")
_RED, _BLACK, _PURPLE = "#c2231a", "#1c1c1c", "#6b2fa0"


class CardPicker(Keypad):
    """A key for each card. The cut card is a single one, so picking it moves on to the hand."""

    def __init__(self, cards: QLineEdit, joker: QLineEdit, laid_off: QLineEdit) -> None:
        rows = (
            [Key(c.pretty, str(c), red=suit in RED_SUITS) for c in STANDARD_PACK if c.suit == suit]
            for suit in SUITS
        )
        super().__init__(rows, Key(tr("Fantoosh (JK)"), str(FANTOOSH)), (cards, joker, laid_off))
        self._cards, self._joker = cards, joker

    def enter(self, word: str) -> None:
        if self.field is not self._joker:
            super().enter(word)
        elif word != "|":
            self._joker.setText(word)
            self.field = self._cards
            self._cards.setFocus()


def faces(cards: Iterable[Card], jokers: Collection[Card] = ()) -> tuple[CardFace, ...]:
    return tuple(
        CardFace(str(card), STAR, _PURPLE, joker=True)
        if card.is_fantoosh
        else CardFace(
            RANK_NAMES[card.rank - 1],
            SUIT_SIGNS[card.suit],
            _RED if card.suit in RED_SUITS else _BLACK,
            joker=card in jokers,
        )
        for card in cards
    )


def kind_of(meld: Meld) -> str:
    match meld.kind:
        case MeldKind.PURE:
            return tr("Pure sequence")
        case MeldKind.TANALA:
            return tr("Tanala")
        case MeldKind.SEQUENCE:
            return tr("Sequence")
        case MeldKind.SET:
            return tr("Trio")
        case _:
            assert_never(meld.kind)


def pile_as_shown(group: ShownGroup, jokers: Collection[Card]) -> Pile:
    caption = tr("Spare jokers") if group.spare else tr("Not a meld")
    return Pile(
        kind_of(group.meld) if group.meld else caption, faces(group.cards, jokers), group.offends
    )


def piles_of(verdict: Verdict) -> Iterator[Pile]:
    """The melds, and then apart from them whatever is in none."""
    jokers = verdict.jokers
    left = [*verdict.unmatched, *verdict.spare]
    for meld in verdict.melds:
        yield Pile(kind_of(meld), faces(meld.cards, jokers))
    for meld in verdict.counted_melds:
        yield Pile(tr("{meld}, not free", meld=kind_of(meld)), faces(meld.cards, jokers))
        for card in meld.cards:
            left.remove(card)
    left.sort(key=lambda card: (card.suit, card.rank))
    unmatched = (card for card in left if card not in jokers)
    spare = (card for card in left if card in jokers)
    yield Pile(tr("Unmatched"), faces(unmatched), apart=True)
    yield Pile(tr("Spare jokers"), faces(spare, jokers), apart=True)
    if verdict.discard:
        yield Pile(tr("Discard"), faces([verdict.discard], jokers), apart=True)
