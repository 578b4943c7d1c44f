"""Finding people as a hurried attendant types them."""

from dataclasses import replace

import pytest

from rummyclub.desk.core import lookups, people
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.core.people import Person
from rummyclub.desk.floor import door
from rummyclub.desk.mending.undo import undo
from rummyclub.text.spelling import plain_words, sound
from tests.club import EVERY_ROLE

pytestmark = pytest.mark.on_both
ROSTER = {
    "101": "S.V. Joshi",
    "102": "Anton D'Mello",
    "103": "Zoë Pereira",
    "114": "रमेश पाटील",
    "115": "Ramesh Shah",
    "116": "રમેશ પટેલ",
    "1170": "Meena Rao",
}


def add(club, name, number, **more):
    return club.desk.do(people.save_person, Person(name, number, **more)).id


def found(club, text):
    matches = club.desk.ask(people.matches, text)
    return [one.member_no for one in matches.found], matches.certain


def test_search_forgives(club):
    for number, name in ROSTER.items():
        add(club, name, number)
    expected = {
        **dict.fromkeys(("SV Joshi", "s v joshi", "s.v.joshi", "joshi sv"), (["101"], True)),
        **dict.fromkeys(("mello", "dmello", "d mello", "D’Mello"), (["102"], True)),
        **dict.fromkeys(("zoe", "ZOË"), (["103"], True)),
        **dict.fromkeys(("११४", "૧૧૪", "0114", "ramesh patil"), (["114"], True)),
        "ramesh": (["115", "114", "116"], False),
        "रमेश": (["114", "115", "116"], False),
        "રમેશ શાહ": (["115"], True),
        # Another spelling is offered, but Enter does not take it.
        "mina rao": (["1170"], False),
        # Nor does it take part of a number, which may be the whole of an unknown card.
        "117": (["1170"], False),
        "...": ([], False),
    }
    assert {text: found(club, text) for text in expected} == expected


@pytest.mark.parametrize(
    "pair",
    [
        *("Suresh सुरेश", "Deshpande देशपांडे", "Kulkarni कुलकर्णी", "Krishna कृष्ण", "Anjali अंजली"),
        *("Sanjay संजय", "Deepak दीपक", "Pooja पूजा", "Chaudhari चौधरी"),
        *("Mehta મહેતા", "Trivedi ત્રિવેદી", "Bhatt ભટ્ટ", "Desai દેસાઈ", "Champa ચંપા"),
    ],
)
def test_a_name_sounds_the_same_in_either_script(pair):
    latin, indian = plain_words(pair)
    assert sound(latin) == sound(indian)


def test_namesakes_are_never_chosen_unasked_and_have_particulars(club):
    first = add(club, "S.V. Joshi", "101", category="Life", mobile="9000012345")
    second = add(club, "sv joshi", "102")
    club.desk.do(door.check_in, door.Arrival(first))
    matches = club.desk.ask(people.matches, "S.V. Joshi")
    assert not matches.certain
    assert [one.particulars for one in matches.found] == [
        "Life · mobile …2345 · came 14/03/2026",
        "no visit yet",
    ]
    assert found(club, "2345") == (["101"], False)
    assert club.desk.ask(lookups.names, [first, second]) == {
        first: "S.V. Joshi (101)",
        second: "sv joshi (102)",
    }


def test_search_follows_another_desk(club):
    assert found(club, "asha") == (["0001"], True)
    with Desk(club.location, EVERY_ROLE, club.clock) as other:
        asha = other.ask(people.person, club["Asha"])
        other.do(people.save_person, replace(asha, name="Usha"))
        other.do(people.save_person, Person("Asha Nair", "200"))
    assert found(club, "asha") == (["200"], True)
    assert found(club, "usha") == (["0001"], True)


def test_search_follows_an_undo(club):
    asha = club.desk.ask(people.person, club["Asha"])
    club.desk.do(people.save_person, replace(asha, name="Meenakshi"))
    assert found(club, "meenakshi") == (["0001"], True)
    club.desk.do(undo, club.desk.latest())
    assert (found(club, "meenakshi"), found(club, "asha")) == (([], False), (["0001"], True))
