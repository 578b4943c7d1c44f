"""The Rummikub referee: a first lay, a whole turn, or loose tiles."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import chain

from PySide6.QtWidgets import QWidget

from rummyclub.errors import BadInput
from rummyclub.rules.catalogue import load_rules
from rummyclub.rules.referee import judge_first_lay, judge_turn
from rummyclub.rules.ruleset import RuleSet
from rummyclub.rules.tile_search import arrange_tiles
from rummyclub.rules.tiles import (
    COLOURS,
    JOKER,
    NUMBERED,
    Tile,
    TileMeld,
    is_run,
    parse_melds,
    readings,
)
from rummyclub.ui.referee.verdicts import show_verdict
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.baize import STAR, Baize, CardFace, Pile
from rummyclub.ui.widgets.basics import STRETCH, column, label, panel, row, show_message
from rummyclub.ui.widgets.fields import Choice, code_field, tick
from rummyclub.ui.widgets.keypad import Key, Keypad, so_far
from rummyclub.ui.words import tr, tr_plural

_INKS = {"R": "#c2231a", "B": "#1553b8", "K": "#1c1c1c", "O": "#b85c00", "J": "#6b2fa0"}


class TileQuestion(Enum):
    FIRST_LAY = auto()
    TURN = auto()
    LOOSE_TILES = auto()


class RefereePanel(QWidget):
    """Judges tiles as they are typed or clicked. `answer` holds the verdict and every fault."""

    def __init__(self, rules: RuleSet | None = None) -> None:
        super().__init__()
        self._rules = rules or load_rules("rummikub")
        questions = [
            (tr("A first lay"), TileQuestion.FIRST_LAY),
            (tr("A whole turn"), TileQuestion.TURN),
            (tr("Loose tiles"), TileQuestion.LOOSE_TILES),
        ]
        self.question = Choice(tr("What to judge"), questions)
        self.first_lay = tick(tr("This is the player's first lay"))
        self.before = code_field(tr("Table before"), hint="R4 R5 J | B9 K9 O9", role=Look.LARGE)
        self.tiles = code_field(tr("Tiles"), hint="R9 R10 R11 | B7 K7 J", role=Look.LARGE)
        self.answer = label(wrap=True)
        self.baize = Baize(tr("The tiles"))
        keys = (
            [
                Key(str(tile), str(tile), red=colour == "R")
                for tile in NUMBERED
                if tile.colour == colour
            ]
            for colour in COLOURS
        )
        self.keypad = Keypad(keys, Key(tr("Joker"), str(JOKER)), (self.tiles, self.before))
        self._before_name, self._tiles_name = label(tr("Table before")), label()
        self._before_row = panel(row(self._before_name, self.before))
        asking = row(label(tr("Judge")), self.question, self.first_lay, STRETCH)
        entry = row(self._tiles_name, self.tiles)
        parts = asking, self._before_row, entry, self.answer, self.baize, self.keypad
        self.setLayout(column(*parts, grow=self.baize))
        self.setFocusProxy(self.tiles)
        self.question.currentIndexChanged.connect(self._ask)
        for changed in (self.before.textChanged, self.tiles.textChanged, self.first_lay.toggled):
            changed.connect(self._judge)
        self._ask()

    def set_rules(self, rules: RuleSet) -> None:
        self._rules = rules
        self._judge()

    def _ask(self) -> None:
        turn = self.question.value is TileQuestion.TURN
        self._before_row.setVisible(turn)
        self.first_lay.setVisible(turn)
        self._tiles_name.setText(tr("Table after") if turn else tr("Tiles"))
        self._tiles_name.setMinimumWidth(self._before_name.sizeHint().width() if turn else 0)
        self.keypad.field = self.before if turn and not self.before.text() else self.tiles
        self._judge()

    def _judge(self) -> None:
        try:
            melds = so_far(parse_melds, self.tiles.text())
            if self.question.value is TileQuestion.LOOSE_TILES and melds:
                self._arrange(tuple(chain(*melds)))
            else:
                self._referee(melds)
        except BadInput as error:
            show_message(self.answer, str(error))
            self.baize.lay(())

    def _arrange(self, loose: Sequence[Tile]) -> None:
        melds = arrange_tiles(self._rules, loose)
        if melds is None:
            show_message(self.answer, tr("These tiles cannot all be arranged."), Look.WARN)
            rows = (sorted(tile for tile in loose if tile.colour == colour) for colour in _INKS)
            self.baize.lay(Pile(tr("Loose"), _faces(tiles), apart=True) for tiles in rows)
        else:
            show_message(
                self.answer,
                tr_plural(
                    "All {count} tile can be arranged.",
                    "All {count} tiles can be arranged.",
                    len(loose),
                ),
                Look.GOOD,
            )
            self.baize.lay(map(_pile, melds))

    def _referee(self, melds: Sequence[TileMeld]) -> None:
        turn = self.question.value is TileQuestion.TURN
        before = so_far(parse_melds, self.before.text()) if turn else ()
        shown = sorted(map(_pile, melds or before), key=lambda pile: pile.apart)
        self.baize.lay(shown, tr("R is red, B blue, K black, O orange and J a joker."))
        if not melds:
            advice = tr("Type or click the tiles. Put | between melds.")
            show_message(self.answer, advice, Look.INFO)
            return
        if turn:
            first = self.first_lay.isChecked()
            verdict = judge_turn(self._rules, before, melds, first_lay=first)
        else:
            verdict = judge_first_lay(self._rules, melds)
        show_verdict(self.answer, verdict.summary, verdict.faults, valid=verdict.valid)


def _faces(tiles: Sequence[Tile]) -> tuple[CardFace, ...]:
    return tuple(
        CardFace("J", STAR, _INKS["J"], joker=True)
        if tile == JOKER
        else CardFace(str(tile.number), tile.colour, _INKS[tile.colour])
        for tile in tiles
    )


def _pile(meld: TileMeld) -> Pile:
    if not readings(meld):
        return Pile(tr("Not a meld"), _faces(meld), apart=True)
    return Pile(tr("Run") if is_run(meld) else tr("Group"), _faces(meld))
