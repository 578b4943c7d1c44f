"""What the desk answered or refused, as the JSON that a page reads."""

import logging
from http import HTTPStatus

import msgspec
from starlette.responses import Response

from rummyclub.desk.core.desk import Done
from rummyclub.desk.core.work import ReasonNeeded
from rummyclub.desk.phones.links import DeadLink
from rummyclub.desk.play.reopened_games import GameWouldResume
from rummyclub.errors import MachineFailure, NotAllowed, Refusal, RummyClubError
from rummyclub.text.messages import Message, msg, words

_log = logging.getLogger(__name__)

encode = msgspec.json.Encoder(enc_hook=words).encode


class Turned(RummyClubError):
    """A request that is turned away before it reaches the desk."""

    def __init__(self, status: HTTPStatus, sentence: Message) -> None:
        super().__init__(sentence)
        self.status = status


def as_json(content: bytes, status: HTTPStatus = HTTPStatus.OK) -> Response:
    return Response(content, status, {"Cache-Control": "no-store"}, "application/json")


def answer(value: object) -> Response:
    told = {"summary": value.summary, "id": value.id} if isinstance(value, Done) else value
    return as_json(encode(told))


def failure(error: Exception) -> Response:
    """After 429 or 503 a page sends the same again. `wants` is what would let a change through."""
    if not isinstance(error, RummyClubError):
        _log.error("A bug, in answering a phone", exc_info=error)
        bug = msg("That failed through a fault in this program. Tell the desk, which has the log.")
        error = Turned(HTTPStatus.INTERNAL_SERVER_ERROR, bug)
    elif isinstance(error, MachineFailure):  # Its sentence names the club's file or server.
        _log.warning("A phone could not be answered: %s", error)
        trouble = msg("The desk cannot reach the club's records just now. Tell the staff.")
        error = Turned(HTTPStatus.SERVICE_UNAVAILABLE, trouble)
    return as_json(encode({"error": error.message, "wants": _wants(error)}), _status(error))


def _status(error: RummyClubError) -> HTTPStatus:
    match error:
        case Turned():
            return error.status
        case DeadLink():
            return HTTPStatus.UNAUTHORIZED
        case NotAllowed():
            return HTTPStatus.FORBIDDEN
        case _:
            return HTTPStatus.UNPROCESSABLE_ENTITY


def _wants(error: RummyClubError) -> str | None:
    if isinstance(error, GameWouldResume):
        return "end_game"
    overridable = isinstance(error, Refusal) and error.overridable
    return "reason" if overridable or isinstance(error, ReasonNeeded) else None
