"""Everything that one table's page shows, already put into words."""

from collections.abc import Mapping
from dataclasses import dataclass

from rummyclub.desk.core.callers import SCOREKEEPER
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.deal_entry import sheet_words
from rummyclub.desk.deal_entry.drafts import TypedDeal, all_players, figure_follows
from rummyclub.desk.deal_entry.evidence_words import hands_in_words
from rummyclub.desk.deal_entry.kept_drafts import Draft, Drafts
from rummyclub.desk.deal_entry.previews import offer_gains
from rummyclub.desk.deal_entry.score_pad import LATEST_GAME, SaveAction, ScorePad
from rummyclub.desk.floor import calls
from rummyclub.desk.floor.captions import minimum_stay
from rummyclub.desk.phones import proposals
from rummyclub.desk.phones.amendments import may_be_disputed
from rummyclub.desk.phones.news import Latest, latest_on_sheet
from rummyclub.desk.phones.previews import prices
from rummyclub.desk.phones.proposals import Fate, MoveKind, Proposal
from rummyclub.desk.phones.typed import Began, Typed, as_deal, brought_up_to_date
from rummyclub.desk.play.sheets import Sheet, SittingSheets, sitting_sheets
from rummyclub.scoring.entries import VOID, describe_notes
from rummyclub.scoring.game import Code, Offer
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, joined, msg

_FATES_TOLD = 20
_NEXT_GAME = msg("Start the next game")


@dataclass(frozen=True)
class Player:
    id: int
    heading: sheet_words.Heading
    seated: bool
    # Towards the minimum stay, from 0 to 1. None in a game that has none.
    progress: float | None
    stay: Message


@dataclass(frozen=True)
class PageLine:
    id: int
    number: int | None
    title: Message
    # By player.
    cells: Mapping[int, str]
    points: Mapping[int, Message]
    remark: Message
    void: bool
    disputable: bool
    hands: tuple[Message, ...]


@dataclass(frozen=True)
class Key:
    """One of the keypad's codes."""

    code: str
    label: Message
    suffix: bool
    takes_figure: bool


@dataclass(frozen=True)
class Step:
    """Something other than a deal that may be recorded now."""

    kind: MoveKind
    offer: str
    label: Message
    # The money that it would move, by player.
    prices: Mapping[int, str]
    # It lapses with the next deal, or play cannot go on without it.
    pressing: bool


@dataclass(frozen=True)
class Waiting:
    """The proposal that waits to be accepted."""

    id: int
    by: int
    title: Message
    cells: Mapping[int, str]
    prices: Mapping[int, str]
    remark: Message
    # For a deal, so that whoever withdraws it can put it right.
    typed: Typed | None
    hands: tuple[Message, ...] = ()


@dataclass(frozen=True)
class Cards:
    """What the card keys need to know of the game."""

    sizes: tuple[int, ...]
    jokers: bool


@dataclass(frozen=True)
class TablePage:
    sitting: int
    # With the sitting's number, it tells this sitting from any other, even after a restore.
    opened_at: int
    table: str
    about: Message
    # The sheet that is showing, counted from 0, and how many there are.
    game: int
    games: int
    sheet_title: Message
    # The money of all the sheets, where there are several.
    in_all: Message
    players: tuple[Player, ...]
    lines: tuple[PageLine, ...]
    # What a deal begun now would carry.
    began: Began
    # The number of the next deal, or None where none can be entered.
    next_deal: int | None
    outcome: Message
    no_rejoins: Message
    keys: tuple[Key, ...]
    notes: tuple[Key, ...]
    cards: Cards | None
    takes_rulings: bool
    steps: tuple[Step, ...]
    needs_acceptance: bool
    waiting: Waiting | None
    # Of the latest proposals, so that a phone learns what became of its own.
    fates: Mapping[int, Fate]
    calling: Message
    may_answer: bool
    latest: Latest | None


@query(SCOREKEEPER, for_table=True)
def table_page(view: View, sitting_id: int, game: int | None = None) -> TablePage:
    view.room.sitting(sitting_id)  # A table that has closed is corrected at the desk.
    scores = sitting_sheets(view, sitting_id)
    names, games = view.names(scores.sitting.columns), len(scores.sheets)
    pad = ScorePad(scores, names, Drafts(), LATEST_GAME if game is None else min(game, games - 1))
    sheet, deal = pad.sheet, TypedDeal.next_deal(scores, pad.sheet, Draft())
    made, hand = proposals.proposals(view, scores, _FATES_TOLD), sheet.game.rules.hand
    waiting = next((one for one in made if one.fate is Fate.WAITING), None)
    calling = (one.text for one in calls.call_notices(view) if one.sitting == sitting_id)
    return TablePage(
        sitting=sitting_id,
        opened_at=scores.sitting.opened_at,
        table=scores.table,
        about=pad.about(),
        game=pad.game % games,
        games=games,
        sheet_title=sheet_words.sheet_title(sheet, pad.game % games),
        in_all=pad.in_all(),
        players=_players(view, scores, sheet, names),
        lines=tuple(_line(sheet, at, pad.live, names) for at in range(len(sheet.lines))),
        began=Began.now(view, scores),
        next_deal=deal.number if pad.typing else None,
        outcome=pad.outcome(),
        no_rejoins=pad.no_rejoins,
        keys=tuple(map(_key, deal.codes)),
        notes=tuple(map(_key, deal.notes)),
        cards=Cards(tuple(hand.sizes), hand.jokers) if hand else None,
        takes_rulings=pad.takes_rulings,
        steps=_steps(pad),
        needs_acceptance=proposals.needs_acceptance(view),
        waiting=as_waiting(view, scores, waiting, names) if waiting and pad.live else None,
        fates={one.id: one.fate for one in made},
        calling=joined(calling),
        may_answer=calls.may_answer(view, sitting_id),
        latest=latest_on_sheet(view, sitting_id),
    )


def _players(
    view: View, scores: SittingSheets, sheet: Sheet, names: Mapping[int, str]
) -> tuple[Player, ...]:
    sitting, own = scores.sitting, {player: names[player] for player in all_players(sheet)}
    players = []
    for player, heading in sheet_words.column_headings(scores, sheet, own, ()).items():
        seated = player in sitting.people
        stay = minimum_stay(view, sitting, sitting.seat(player)) if seated else None
        progress, words = (round(stay.progress, 2), stay.short) if stay else (None, Message())
        players.append(Player(player, heading, seated, progress, words))
    return tuple(players)


def _line(sheet: Sheet, position: int, live: bool, names: Mapping[int, str]) -> PageLine:
    line, row = sheet.lines[position], sheet.standing.rows[position]
    return PageLine(
        id=line.id,
        number=row.number,
        title=sheet_words.line_title(sheet, position),
        cells={player: row.shown.get(player, "") for player in (*row.shown, *row.points)},
        points={
            p: sheet_words.price_text(sheet, points) for p, points in row.points.items() if points
        },
        remark=sheet_words.line_remarks(sheet, position) if row.number else Message(),
        void=VOID.text in line.event.notes,
        disputable=live and may_be_disputed(sheet, position),
        hands=hands_in_words(line.evidence, names),
    )


def _key(code: Code) -> Key:
    return Key(code.text, code.label, code.suffix, figure_follows(code))


def _steps(pad: ScorePad) -> tuple[Step, ...]:
    steps = [
        Step(
            kind=MoveKind.OFFER,
            offer=proposals.offer_key(offer),
            label=sheet_words.offer_text(offer, pad.names),
            prices=_offer_prices(pad.sheet, offer),
            pressing=offer in pad.rejoins,
        )
        for offer in pad.offers
    ]
    if pad.live and pad.save_action is SaveAction.COUNT_DEAL:
        steps.append(Step(MoveKind.COUNT, "", pad.save_label, {}, pressing=True))
    elif pad.live and pad.save_action is SaveAction.NEXT_GAME:
        steps.append(Step(MoveKind.NEXT_GAME, "", _NEXT_GAME, {}, pressing=True))
    return tuple(steps)


def _offer_prices(sheet: Sheet, offer: Offer) -> dict[int, str]:
    return {
        player: msg("gets {amount}", amount=rupees(paise))
        if paise > 0
        else msg("pays {amount}", amount=rupees(-paise))
        for player, paise in offer_gains(sheet, offer).items()
    }


def as_waiting(
    view: View, scores: SittingSheets, proposal: Proposal, names: Mapping[int, str]
) -> Waiting:
    move = proposal.move
    if move.kind is MoveKind.DEAL:
        typed = brought_up_to_date(view, scores, move.typed)
        deal = as_deal(scores, typed)
        preview = deal.preview()
        title: Message = msg("Deal {number}", number=deal.number)
        remark = preview.remark or describe_notes(typed.notes)
        cells, priced = deal.draft.cells, prices(deal.sheet, preview)
        hands = hands_in_words(deal.draft.rulings(), names)
        return Waiting(proposal.id, move.by, title, cells, priced, remark, typed, hands)
    offers = (one for one in scores.sheet.standing.offers if proposals.offer_key(one) == move.offer)
    if offer := next(offers, None):
        title, money = sheet_words.offer_text(offer, names), _offer_prices(scores.sheet, offer)
        return Waiting(proposal.id, move.by, title, {}, money, Message(), None)
    title = _NEXT_GAME if move.kind is MoveKind.NEXT_GAME else msg("This is no longer possible")
    return Waiting(proposal.id, move.by, title, {}, {}, Message(), None)
