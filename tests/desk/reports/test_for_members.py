from datetime import date

import pytest

from rummyclub.desk.core import people
from rummyclub.desk.members import merging
from rummyclub.errors import BadInput
from tests.desk.reports.printed import missing, pages, text

DAY = date(2026, 3, 14)


@pytest.mark.on_both
def test_a_members_results_follow_a_merge_and_stand_beside_the_account(evening):
    assert len(pages(evening, "member-results", DAY, DAY)) == 4
    evening.days_later(1)
    evening.desk.do(merging.merge_people, evening["Chitra"], evening["Ravi"])
    evening.deal(evening.open(["Ravi", "Om", "Hema"], stake=100), Ravi="W", Om=20, Hema=15)
    (page,) = pages(evening, "member-results", DAY, person=evening["Ravi"])
    assert not missing(
        page,
        "Ravi (0016)",
        "₹2 a point 2 -55 -₹110",
        "₹1 a point 1 +35 ₹35 Total 3 -₹75",
        "14/03/2026 Card fee",
    )
    assert "No game was played." in text(evening, "member-results", person=evening["Lata"])


def test_cards_are_for_active_members_alone(evening):
    evening.desk.do(people.save_person, people.Person("Om", "0014", active=False, id=14))
    printed = pages(evening, "member-cards")
    assert [page.count("Member number") for page in printed] == [8, 7]
    assert missing(" ".join(printed), "Asha", "Zoya", "0014") == ["Zoya", "0014"]
    with pytest.raises(BadInput, match="Om is not an active member"):
        pages(evening, "member-cards", person=14)
