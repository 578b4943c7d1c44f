import pytest

from rummyclub.money import accounts
from rummyclub.money.accounts import Account, AccountKind, Ledger, Method, TransferKind

INCOME = ("card fee", "guest fee", "fine", "brokerage", "luck check", "over short")


@pytest.mark.parametrize("kind", TransferKind)
def test_income_has_an_account_of_its_name_and_nothing_else_has_one(kind):
    if kind in INCOME:
        assert accounts.income_account(kind).key == f"{kind}:0:0:0"
    else:
        with pytest.raises(ValueError, match="no income of the kind"):
            accounts.income_account(kind)


def test_every_way_of_paying_has_a_till():
    assert set(accounts.TILLS) == set(Method)


@pytest.mark.parametrize(
    ("key", "kind", "ledger"),
    [
        ("house:7:0:0", AccountKind.CLUB_SHARE, Ledger.TABLE),
        ("iou:0:3:4", AccountKind.IOU, Ledger.TABLE),
        ("member:0:3:0", AccountKind.MEMBER, Ledger.CLUB),
    ],
)
def test_a_stored_key_gives_its_account(key, kind, ledger):
    account = Account.from_key(key)
    assert account.kind is kind
    assert (account.ledger, account.key) == (ledger, key)
