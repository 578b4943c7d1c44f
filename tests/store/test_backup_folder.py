from datetime import datetime, timedelta
from pathlib import Path

from rummyclub.store.backup_folder import BEFORE_RESTORE, BEFORE_UPGRADE, Backup, surplus


def thinned(moments, occasion=lambda number: "automatic"):
    """What is left when a backup is added at each moment, and the folder thinned each time."""
    folder = []
    for number, moment in enumerate(moments):
        folder.insert(0, Backup(number, int(moment.timestamp()), occasion(number), Path(), 0))
        going = surplus(folder)
        folder = [backup for backup in folder if backup not in going]
    return folder


def evenings(first, days):
    return [first + timedelta(day, minutes=30 * n) for day in range(days) for n in range(3)]


def test_old_backups_are_thinned_to_daily_weekly_monthly_and_yearly():
    # From Monday 1 December 2025 to Wednesday 10 March 2027, at 21:00, 21:30 and 22:00.
    kept = [datetime.fromtimestamp(b.at) for b in thinned(evenings(datetime(2025, 12, 1, 21), 465))]
    assert [f"{at:%d %H:%M}" for at in kept[:8]] == [
        *("10 22:00", "10 21:30", "10 21:00", "09 22:00", "09 21:30", "09 21:00"),
        *("08 22:00", "08 21:30"),
    ]
    assert {f"{at:%H:%M}" for at in kept[8:]} == {"22:00"}
    assert [f"{at:%d/%m/%y}" for at in kept[8:]] == [
        *("07/03/27", "06/03/27", "05/03/27", "04/03/27"),
        *("28/02/27", "21/02/27", "14/02/27"),
        *("31/01/27", "31/12/26", "30/11/26", "31/10/26", "30/09/26"),
        *("31/08/26", "31/07/26", "30/06/26", "31/05/26", "30/04/26"),
        "31/12/25",
    ]


def test_a_wrong_clock_neither_empties_the_folder_nor_loses_the_newest():
    usual = evenings(datetime(2026, 3, 1, 21), 10)
    for wrong in (datetime(2001, 1, 1), datetime(2099, 1, 1)):
        kept = thinned([*usual, wrong])
        assert kept[0].at == wrong.timestamp()
        assert len(kept) >= len(thinned(usual)) - 1


def test_those_before_a_restore_or_an_upgrade_stay():
    occasions = {0: BEFORE_RESTORE, 1: BEFORE_UPGRADE}
    kept = thinned(evenings(datetime(2026, 3, 1, 21), 60), lambda n: occasions.get(n, "automatic"))
    assert [backup.number for backup in kept[-2:]] == [1, 0]
