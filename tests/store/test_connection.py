"""A desk and its PostgreSQL server, with a network between them that fails."""

import logging
import time

import pytest
import sqlalchemy as sa

from rummyclub.desk.core.desk import Desk, Request
from rummyclub.desk.play import deals
from rummyclub.desk.records import backups, restoring
from rummyclub.desk.records.verify import verify
from rummyclub.errors import BadInput, MachineFailure
from rummyclub.store.database import Database
from tests.club import EVERY_ROLE
from tests.databases import changed, contents, new_database, postgres_only
from tests.relay import Relay

SECRET = "tulsi-9931"


@pytest.fixture
def relay(club):
    with Relay(club.location) as made:
        yield made


@pytest.fixture
def far_desk(club, relay):
    with Desk(relay.url, EVERY_ROLE, club.clock) as desk:
        yield desk


def eventually(attempt):
    """A desk that has lost its server tries again in the background, so one try may be early."""
    for _ in range(200):
        try:
            return attempt()
        except MachineFailure:
            time.sleep(0.05)
    return attempt()


@postgres_only
def test_a_desk_recovers_when_the_server_is_back(club, relay, far_desk):
    sitting, line = club.open(3), club.line(Asha="W", Bharat=10, Chitra=20)
    relay.state = "down"
    for _ in range(2):
        with pytest.raises(MachineFailure, match=r"cannot be reached.*Nothing was changed"):
            far_desk.do(deals.record_deal, sitting, line)
    relay.state = "up"
    eventually(lambda: far_desk.do(deals.record_deal, sitting, line))
    assert club.points(sitting)["Asha"] == 30


@postgres_only
@pytest.mark.parametrize(("cut", "saved"), [("cut before commit", 0), ("cut after commit", 1)])
def test_a_save_cut_off_at_its_commit_is_recorded_once_on_retry(club, relay, far_desk, cut, saved):
    sitting, line = club.open(3), club.line(Asha="W", Bharat=10, Chitra=20)
    request = Request(far_desk)
    relay.state, relay.after_cut = cut, "down"
    for _ in range(2):
        with pytest.raises(MachineFailure, match="may or may not have been saved") as lost:
            request.do(deals.record_deal, sitting, line, 0)
        assert "Nothing was changed" not in str(lost.value)
    assert len(club.record(sitting).sheet.lines) == saved
    relay.state = "up"
    done = eventually(lambda: request.do(deals.record_deal, sitting, line, 0))
    assert done.summary == "Table 1: deal 1 saved."
    assert club.points(sitting)["Asha"] == 30
    assert verify(club.desk).problems == ()


@postgres_only
def test_a_desk_that_can_reach_the_server_again_finds_out_about_its_commit(club, relay, far_desk):
    sitting, line = club.open(3), club.line(Asha="W", Bharat=10, Chitra=20)
    relay.state = "cut before commit"
    with pytest.raises(MachineFailure, match="Nothing was changed"):
        far_desk.do(deals.record_deal, sitting, line)
    assert club.record(sitting).sheet.lines == ()
    relay.state = "cut after commit"
    assert far_desk.do(deals.record_deal, sitting, line).summary == "Table 1: deal 1 saved."
    assert club.points(sitting)["Asha"] == 30


@postgres_only
def test_a_restore_cut_off_at_its_commit_says_what_is_known(club, relay):
    def restore(cut, then):
        relay.state, relay.after_cut = cut, then
        restoring.restore(relay.url, backup, EVERY_ROLE, club.clock)

    sitting = club.open(3)
    backup = backups.back_up(club.desk, "test")
    club.deal(sitting)
    with pytest.raises(MachineFailure, match="Nothing was changed"):
        restore("cut before commit", "up")
    with pytest.raises(MachineFailure, match=r"may or may not have been replaced.*are kept in"):
        restore("cut before commit", "down")
    assert len(club.record(sitting).sheet.lines) == 1
    restore("cut after commit", "up")
    assert club.record(sitting).sheet.lines == ()


@postgres_only
def test_the_options_in_an_address_are_kept_beside_ours(location):
    url = changed(location, query={"options": "-c work_mem=7MB -c tcp_keepalives_count=9"})
    with Database(url) as database, database.reading() as connection:
        names = "work_mem", "tcp_keepalives_count", "lock_timeout"
        found = [connection.scalar(sa.text(f"SHOW {name}")) for name in names]
    assert found == ["7MB", "9", "5s"]


@postgres_only
@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_a_database_that_is_not_utf8_is_refused_with_the_remedy(club, encoding):
    with new_database(f"template0 ENCODING '{encoding}' LOCALE 'C'") as url:
        for set_up in (Desk, lambda url: restoring.connect(club.desk, url, move=True)):
            with pytest.raises(MachineFailure, match=r"not in UTF-8.*createdb --encoding UTF8"):
                set_up(url)
        assert contents(url) == {}


@postgres_only
def test_a_silent_server_holds_up_no_caller_once_it_is_known_to_be_lost(relay, far_desk):
    relay.state = "down"
    with pytest.raises(MachineFailure):
        far_desk.latest()
    relay.state = "silent"
    with pytest.raises(MachineFailure, match="cannot be reached") as lost:
        far_desk.latest()
    assert lost.value.__cause__ is None  # No time-out was waited for.


@postgres_only
def test_a_password_is_in_no_message_log_or_folder_name(club, relay, caplog):
    caplog.set_level(logging.DEBUG, "rummyclub")
    relay.state = "down"
    for url in (changed(relay.url, password=SECRET), f"{relay.url}&password={SECRET}"):
        with pytest.raises(MachineFailure, match="cannot be reached") as lost:
            Desk(url)
        assert (
            SECRET not in f"{lost.value} {backups.backup_folder_of(url)} {backups.place_name(url)}"
        )
    assert "Traceback" in caplog.text
    assert SECRET not in caplog.text


@postgres_only
def test_a_wrong_address_is_explained(location):
    with pytest.raises(MachineFailure, match="no such database"):
        Desk(changed(location, database="never_made"))
    with pytest.raises(MachineFailure, match="option that is not known"):
        Desk(changed(location, query={"colour": "red"}))
    with pytest.raises(MachineFailure, match="option that is not known"):
        Desk(changed(location, query={"options": "-c colour=red"}))
    if sa.make_url(location).password:
        with pytest.raises(MachineFailure, match="did not accept the user's name or password"):
            Desk(changed(location, password=SECRET))


@pytest.mark.parametrize(
    "url",
    [
        f"postgresql://desk:a@{SECRET}@server/club",
        f"postgresql://desk:{SECRET}/club",
        f"postgresql:/desk:{SECRET}@server/club",
        f"mysql://desk:{SECRET}@server/club",
    ],
)
def test_a_mistyped_url_is_refused_without_being_repeated(url):
    with pytest.raises(BadInput) as refused:
        backups.place_name(url)
    assert SECRET not in str(refused.value)
