"""Which tests run on PostgreSQL as well as SQLite, and what they leave untried there."""

import os
from collections import defaultdict
from pathlib import Path

import pytest

from rummyclub.desk.core.desk import Desk, Request
from rummyclub.desk.core.use_cases import Query
from rummyclub.desk.reports.scope import Order
from tests.databases import SERVER

_TESTS = Path(__file__).parent
_FOLDERS = ["store", "desk"] if os.environ.get("RUMMYCLUB_TEST_ALL_ON_BOTH") else ["store"]
_sent = defaultdict(set)


def pytest_generate_tests(metafunc):
    test = metafunc.definition
    wanted = test.get_closest_marker("on_both") or any(
        test.path.is_relative_to(_TESTS / folder) for folder in _FOLDERS
    )
    has_chosen = any(mark.args[0] == "location" for mark in test.iter_markers("parametrize"))
    if SERVER and wanted and "location" in metafunc.fixturenames and not has_chosen:
        metafunc.parametrize("location", ["sqlite", "postgres"], indirect=True)


@pytest.fixture(autouse=bool(SERVER))
def note_what_is_sent(request):
    """In the test's report, which reaches the main process from a worker."""
    sent, do, ask, call = set(), Request.do, Desk.ask, Query.__call__

    def note(in_file, case, args):
        kind = "sqlite" if in_file else "postgres"
        sent.add((kind, f"{case.run.__module__}.{case.run.__qualname__}"))
        sent.update((kind, f"the report {one.name}") for one in args if isinstance(one, Order))

    def noted_do(self, case, /, *args, **kwargs):
        done = do(self, case, *args, **kwargs)
        note(self.desk.database.path, case, args)
        return done

    def noted_ask(self, query, /, *args, **kwargs):
        answer = ask(self, query, *args, **kwargs)
        note(self.database.path, query, args)
        return answer

    def noted_call(self, view, /, *args, **kwargs):
        answer = call(self, view, *args, **kwargs)
        note(view.connection.dialect.name == "sqlite", self, args)
        return answer

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Request, "do", noted_do)
        patch.setattr(Desk, "ask", noted_ask)
        patch.setattr(Query, "__call__", noted_call)
        yield
    request.node.user_properties.append(("sent", list(sent)))


def pytest_runtest_logreport(report):
    for kind, name in dict(report.user_properties).get("sent", ()):
        _sent[kind].add(name)


def pytest_terminal_summary(terminalreporter, config):
    is_whole_suite = config.args_source is config.ArgsSource.TESTPATHS and not config.option.keyword
    untried = {name for name in _sent["sqlite"] - _sent["postgres"] if "<locals>" not in name}
    untried.discard("rummyclub.desk.records.restoring._note")  # It runs on a scratch file.
    if is_whole_suite and untried:
        terminalreporter.section("Never sent to PostgreSQL: mark a test of each with on_both")
        terminalreporter.line("\n".join(sorted(untried)))
