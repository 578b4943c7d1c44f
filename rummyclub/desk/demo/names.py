"""Invented people: common given names and surnames, paired at random."""

from datetime import date, timedelta
from itertools import cycle, islice, product
from random import Random

from rummyclub.desk.core.people import Person
from rummyclub.desk.demo import typed

_GIVEN = """
    Anil Anjali Arun Asha Ashok Bharat Bina Chetan Chitra Deepak Dilip Dinesh Farida Firoz Geeta
    Girish Gopal Harish Hema Imran Indira Jagdish Jaya Kamal Kavita Kiran Lata Leela Madhu Mahesh
    Meena Mohan Nalini Naresh Nisha Pankaj Parveen Prakash Priya Rajan Ravi Rekha Rustom Sameer
    Sarla Shanti Sudhir Sunita Suresh Tara Uday Usha Vasant Veena Vijay Vimla Yusuf Zarina
"""
_SURNAMES = """
    Agarwal Banerjee Bhatt Bose Chitale Contractor D'Souza Dalal Desai Deshmukh Fernandes Gill
    Gokhale Gupta Iyer Jain Joshi Kamath Kapadia Kapoor Khan Kulkarni Malhotra Mehta Menon Merchant
    Mistry Nair Naik Pandit Parekh Patel Patil Pillai Rao Reddy Saxena Sethi Shah Sharma Shetty
    Singh Thakkar Trivedi Varma Wadia
"""
# Every club has these: other scripts, and two members with one name.
_ALWAYS = (
    "क्षितिज शर्मा",
    "હેમા પટેલ",
    "Ramesh Shah",
    "सुनीता जोशी",
    "Ramesh Shah",
    "દિનેશ ત્રિવેદી",
)
_BILLED_IN = {"क्षितिज शर्मा": "hi", "सुनीता जोशी": "mr", "હેમા પટેલ": "gu", "દિનેશ ત્રિવેદી": "gu"}
_NAMES = [" ".join(pair) for pair in product(_GIVEN.split(), _SURNAMES.split())]


def any_name(chance: Random) -> str:
    return chance.choice(_NAMES)


def roster(size: int, before: date, chance: Random) -> list[Person]:
    """No Indian mobile begins with 5, so nobody can be rung on these numbers."""
    names = [*_ALWAYS, *islice(cycle(chance.sample(_NAMES, len(_NAMES))), size - len(_ALWAYS))]
    chance.shuffle(names)
    return [
        Person(
            name,
            f"{number:04}",
            mobile=f"55501{number:05}",
            joined=before - timedelta(chance.randrange(30, 9000)),
            category=chance.choice((typed.ORDINARY, typed.ORDINARY, typed.LIFE, typed.SENIOR)),
            language=_BILLED_IN.get(name, ""),
        )
        for number, name in enumerate(names, 1)
    ]
