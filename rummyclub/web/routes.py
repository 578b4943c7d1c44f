"""Each thing that a page may ask for or send: who may, in what form, and what the desk does."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar, get_type_hints

from msgspec import Meta, Struct

from rummyclub.desk.core.desk import Desk, Done, Request
from rummyclub.desk.deal_entry.declarations import Declaration
from rummyclub.desk.deal_entry.photographs import reduced_photograph
from rummyclub.desk.discipline import fines
from rummyclub.desk.floor import calls
from rummyclub.desk.mending import unlikely
from rummyclub.desk.mending.undo import undo
from rummyclub.desk.phones import amendments, devices, hands, photographs, previews, proposals
from rummyclub.desk.phones.links import Scope
from rummyclub.desk.phones.scorekeeper_page import deal_saved_by
from rummyclub.desk.phones.typed import Id, Typed
from rummyclub.desk.play import corrections, pictures

_Handler = TypeVar("_Handler", bound=Callable[["Visitor", Any], object])
_AT_A_TABLE = (Scope.TABLE, Scope.SCOREKEEPER)


class Sending(Struct, kw_only=True):
    """A change. The page sends it again, with the same key, until it has an answer."""

    key: Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]
    reason: str = ""


@dataclass(frozen=True)
class Visitor:
    """One request's token, and the desk as its holder may use it."""

    desk: Desk
    token: str

    def request(self, body: Sending) -> Request:
        # A reason overrides a rule, which is for the staff alone.
        reason = "" if self.desk.caller.sitting else body.reason
        return Request(self.desk, body.key, reason)


@dataclass(frozen=True)
class Route:
    scopes: tuple[Scope, ...]
    body: type[Struct]
    run: Callable[[Visitor, Any], object]

    @property
    def writes(self) -> bool:
        return issubclass(self.body, Sending)

    @property
    def takes_picture(self) -> bool:
        return "jpeg" in self.body.__struct_fields__


ROUTES: dict[str, Route] = {}


def _route(*scopes: Scope) -> Callable[[_Handler], _Handler]:
    """The function `_call_staff` answers at `/api/call-staff`."""

    def listed(run: _Handler) -> _Handler:
        name = run.__name__.strip("_").replace("_", "-")
        ROUTES[name] = Route(scopes, get_type_hints(run)["body"], run)
        return run

    return listed


@_route(Scope.PAIRING)
def _pair(visitor: Visitor, body: Sending) -> dict[str, str]:
    done = visitor.request(body).do(devices.pair, visitor.token)
    return {"summary": done.summary, "token": visitor.desk.ask(devices.paired_token, done.id)}


class _Entries(Struct):
    sitting: Id
    typed: Typed


@_route(*_AT_A_TABLE)
def _foresee(visitor: Visitor, body: _Entries) -> previews.Foreseen:
    return visitor.desk.ask(previews.foresee, body.sitting, body.typed)


class _Move(Sending):
    sitting: Id
    move: proposals.Move


@_route(*_AT_A_TABLE)
def _send(visitor: Visitor, body: _Move) -> Done:
    return visitor.request(body).do(proposals.send, body.sitting, body.move)


class _Decision(Sending):
    sitting: Id
    proposal: Id
    by: Id = 0


@_route(*_AT_A_TABLE)
def _accept(visitor: Visitor, body: _Decision) -> Done:
    return visitor.request(body).do(proposals.accept, body.sitting, body.proposal, body.by)


@_route(*_AT_A_TABLE)
def _withdraw(visitor: Visitor, body: _Decision) -> Done:
    return visitor.request(body).do(proposals.withdraw, body.sitting, body.proposal)


class _Call(Sending):
    sitting: Id
    deal: Id | None = None
    remark: str = ""


@_route(Scope.TABLE)
def _call_staff(visitor: Visitor, body: _Call) -> Done:
    return visitor.request(body).do(calls.call_staff, body.sitting, body.deal, body.remark)


@_route(*_AT_A_TABLE)
def _answer_calls(visitor: Visitor, body: _Call) -> Done:
    return visitor.request(body).do(calls.answer_calls, body.sitting)


class _AboutLine(Sending):
    sitting: Id
    line: Id
    remark: str = ""
    end_game: bool = False


@_route(*_AT_A_TABLE)
def _dispute(visitor: Visitor, body: _AboutLine) -> Done:
    return visitor.request(body).do(amendments.dispute, body.sitting, body.line, body.remark)


class _PicturedLine(_AboutLine, kw_only=True):
    jpeg: bytes


@_route(*_AT_A_TABLE)
def _dispute_with_photograph(visitor: Visitor, body: _PicturedLine) -> Done:
    jpeg = reduced_photograph(body.jpeg)
    return visitor.request(body).do(amendments.dispute, body.sitting, body.line, body.remark, jpeg)


@_route(Scope.SCOREKEEPER)
def _void(visitor: Visitor, body: _AboutLine) -> Done:
    request = visitor.request(body)
    return request.do(corrections.void_deal, body.sitting, body.line, end_game=body.end_game)


class _Line(Struct):
    sitting: Id
    line: Id


@_route(Scope.SCOREKEEPER)
def _to_correct(visitor: Visitor, body: _Line) -> Typed:
    return visitor.desk.ask(amendments.to_correct, body.sitting, body.line)


class _Amendment(Sending):
    sitting: Id
    typed: Typed
    end_game: bool = False


@_route(Scope.SCOREKEEPER)
def _amend(visitor: Visitor, body: _Amendment) -> Done:
    request = visitor.request(body)
    return request.do(amendments.amend, body.sitting, body.typed, end_game=body.end_game)


class _Action(Struct):
    seq: Id


@_route(Scope.SCOREKEEPER)
def _deal_saved_by(visitor: Visitor, body: _Action) -> tuple[int, Typed] | None:
    return visitor.desk.ask(deal_saved_by, body.seq)


class _Undoing(Sending):
    seq: Id


@_route(Scope.SCOREKEEPER)
def _undo(visitor: Visitor, body: _Undoing) -> Done:
    return visitor.request(body).do(undo, body.seq)


class _Offence(Struct):
    person: Id
    clause: str


@_route(Scope.SCOREKEEPER)
def _fine_doubt(visitor: Visitor, body: _Offence) -> str | None:
    return visitor.desk.ask(unlikely.fine, body.person, body.clause)


class _Fine(Sending):
    person: Id
    clause: str


@_route(Scope.SCOREKEEPER)
def _fine(visitor: Visitor, body: _Fine) -> Done:
    return visitor.request(body).do(fines.fine, body.person, body.clause)


class _Cell(Struct):
    sitting: Id
    asked: hands.Asked


@_route(*_AT_A_TABLE)
def _may_count(visitor: Visitor, body: _Cell) -> str:
    return visitor.desk.ask(hands.check_may_count, body.sitting, body.asked)


class _Hand(Struct):
    sitting: Id
    asked: hands.Asked
    hand: Declaration


@_route(*_AT_A_TABLE)
def _count_hand(visitor: Visitor, body: _Hand) -> hands.Answer:
    return visitor.desk.ask(hands.count_hand, body.sitting, body.asked, body.hand)


@_route(Scope.SCOREKEEPER)
def _judge_declaration(visitor: Visitor, body: _Hand) -> hands.Answer:
    return visitor.desk.ask(hands.judge_declaration, body.sitting, body.asked, body.hand)


class _Photograph(Struct):
    sitting: Id
    jpeg: bytes


@_route(*_AT_A_TABLE)
def _read_photograph(visitor: Visitor, body: _Photograph) -> photographs.Read:
    return photographs.read(visitor.desk, body.sitting, body.jpeg)


class _Cards(Struct):
    sitting: Id
    groups: list[list[str]]
    drawn: bool = False


@_route(*_AT_A_TABLE)
def _check_cards(visitor: Visitor, body: _Cards) -> photographs.Checked:
    return visitor.desk.ask(photographs.check, body.sitting, body.groups, body.drawn)


class _Confirmed(Sending):
    sitting: Id
    jpeg: bytes


@_route(*_AT_A_TABLE)
def _keep_photograph(visitor: Visitor, body: _Confirmed) -> str:
    """Answers with the digest by which a hand then names it."""
    jpeg = reduced_photograph(body.jpeg)
    visitor.request(body).do(pictures.keep_picture, body.sitting, jpeg)
    return pictures.digest_of(jpeg)


class _Incident(Struct):
    sitting: Id
    asked: hands.Asked
    incident: hands.Incident


@_route(Scope.SCOREKEEPER)
def _rule_on(visitor: Visitor, body: _Incident) -> hands.Answer:
    return visitor.desk.ask(hands.rule_on, body.sitting, body.asked, body.incident)
