"""The steps between a complaint and its order. One that was wrong may be recorded again."""

from datetime import date

from rummyclub.desk.core.callers import COMMITTEE
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import use_case
from rummyclub.desk.core.work import Work
from rummyclub.desk.discipline.cases import add_step
from rummyclub.desk.discipline.registers import Case, case_numbered
from rummyclub.errors import BadInput, Refusal
from rummyclub.rules.procedure import PASSED_OVER, Decision, Stage, StepKind
from rummyclub.text.dates import short_day
from rummyclub.text.messages import joined, msg


@use_case(ActionKind.CASE_STEP, COMMITTEE)
def give_notice(work: Work, case_id: int, reply_by: date, text: str = "") -> None:
    if reply_by < work.day:
        raise BadInput(
            msg(
                "The reply cannot be due on {day}, which is before today, {today}.",
                day=short_day(reply_by),
                today=short_day(work.day),
            )
        )
    take_step(
        work, case_numbered(work, case_id), Decision(StepKind.NOTICE, text, last_day=reply_by)
    )
    work.say(
        msg(
            "Notice given in case {case}, for a reply by {day}.",
            case=case_id,
            day=short_day(reply_by),
        )
    )


@use_case(ActionKind.REPLY, COMMITTEE)
def record_reply(work: Work, case_id: int, text: str) -> None:
    if not text.strip():
        raise BadInput(msg("Write down the member's reply."))
    take_step(work, case_numbered(work, case_id), Decision(StepKind.REPLY, text))
    work.say(msg("Reply recorded in case {case}.", case=case_id))


@use_case(ActionKind.CASE_STEP, COMMITTEE)
def record_hearing(work: Work, case_id: int, present: str, minutes: str = "") -> None:
    if not present.strip():
        raise BadInput(msg("Write down who was present at the hearing."))
    take_step(work, case_numbered(work, case_id), Decision(StepKind.HEARING, present))
    if minutes.strip():
        add_step(work, case_id, Decision(StepKind.MINUTES, minutes))
    work.say(msg("Hearing recorded in case {case}.", case=case_id))


@use_case(ActionKind.CASE_STEP, COMMITTEE)
def pass_over(work: Work, case_id: int, stage: Stage) -> None:
    case = case_numbered(work, case_id)
    if stage not in PASSED_OVER:
        raise Refusal(msg("A case ends only by an order, so that cannot be passed over."))
    work.need_reason(msg("Give the reason for passing over this step."))
    step = Decision(PASSED_OVER[stage], work.reason)
    take_step(work, case, step)
    work.say(msg("Case {case}: {step}.", case=case_id, step=step.title))


def take_step(work: Work, case: Case, step: Decision) -> None:
    """Any steps that should have come before it are passed over, for the request's reason."""
    stage = step.outcome.stage
    if case.disputed_deal and step.outcome is not StepKind.REPLY:
        raise Refusal(msg("a disputed deal stands, is corrected or is made void."), "G30")
    if not case.admits(stage):
        raise Refusal(
            msg("Case {case} has been decided, so no step can be added to it.", case=case.id)
        )
    if missed := case.skipped_by(stage):
        steps = joined((one.label for one in missed), ", ")
        work.need_reason(msg("Give the reason for passing over these steps: {steps}.", steps=steps))
        for one in missed:
            add_step(work, case.id, Decision(PASSED_OVER[one], work.reason))
    add_step(work, case.id, step)
