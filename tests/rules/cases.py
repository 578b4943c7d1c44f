"""The case files, and checkers of arrangements that share no code with the solvers."""

import json
from collections import Counter
from pathlib import Path

CASES = Path(__file__).parent.parent / "cases"
RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
PACK = [rank + suit for suit in "SHDC" for rank in RANKS] + ["JK"]


def read_cases(name):
    return [json.loads(line) for line in (CASES / name).read_text("utf-8").splitlines()]


def wild_cards(hand_rules, cut, neighbours):
    if not hand_rules.jokers:
        return set()
    cut = "AS" if cut == "JK" else cut
    reach = hand_rules.neighbours if neighbours else 0
    at = RANKS.index(cut[:-1])
    close = {RANKS[(at + step) % 13] + cut[-1] for step in range(-reach, reach + 1)}
    return {"JK", *close, *(cut[:-1] + suit for suit in "SHDC")}


def is_meld(kind, cards, wild, hand_rules):
    if len(cards) < 3:
        return False
    if kind == "tanala":
        return cards == [cards[0]] * 3 and (cards[0] != "JK" or hand_rules.fantoosh_tanala)
    if kind == "set":
        real = [card for card in cards if card not in wild]
        return len({card[:-1] for card in real}) == 1 and len(set(real)) == len(real)
    line = RANKS + ["A"] * hand_rules.ace_high
    stand_ins = set() if kind == "pure" else wild
    for suit in "SHDC":
        for first in range(len(line) - len(cards) + 1):
            pairs = [(card, line[first + at] + suit) for at, card in enumerate(cards)]
            if any(a == b for a, b in pairs) and all(a == b or a in stand_ins for a, b in pairs):
                return len(cards) <= 13
    return False


def check_arrangement(hand_rules, case, answer):
    """The answer holds each card once, its melds are real and free, and it adds up."""
    wild = wild_cards(hand_rules, case.get("joker"), case.get("neighbours"))
    melds = answer["melds"]
    kept = [card for meld in melds for card in meld["cards"]] + answer["unmatched"]
    kept += answer["spare"]
    thrown = [answer["discard"]] if case.get("drawn") else []
    assert Counter(kept + thrown) == Counter(case["cards"].replace("|", " ").split())
    assert set(answer["spare"]) <= wild
    assert all(is_meld(meld["kind"], meld["cards"], wild, hand_rules) for meld in melds)
    pure_kinds = {"pure", "tanala"} if hand_rules.tanala_is_pure else {"pure"}
    pure = [meld for meld in melds if meld["kind"] in pure_kinds]
    sequences = pure + [meld for meld in melds if meld["kind"] == "sequence"]
    met = (
        len(pure) >= hand_rules.pure_needed
        and len(sequences) >= hand_rules.sequences_needed
        and (not hand_rules.four_card_sequence or any(len(m["cards"]) > 3 for m in sequences))
    )
    allowed = {"nothing": [], "pure": pure, "melds": melds}[hand_rules.free_while_short]
    assert met or len(allowed) == len(melds)
    assert ("melds" in answer["ways"]) == (met and not answer["unmatched"])
    assert answer["count"] == _count(hand_rules, kept, answer["unmatched"], wild)


def _count(hand_rules, kept, unmatched, wild):
    copies = Counter(card for card in kept if card != "JK" or hand_rules.fantoosh_tanala)
    tallies = sum(card in wild for card in kept), sum(n // 2 for n in copies.values())
    if 0 < hand_rules.nil_with <= max(tallies):
        return 0
    values = {rank: min(at, 10) for at, rank in enumerate(RANKS, 1)} | {"A": hand_rules.ace_value}
    total = sum(values[card[:-1]] for card in unmatched)
    return min(total, hand_rules.highest_count or total)


def check_tile_melds(tiles, melds):
    melds = [[str(tile) for tile in meld] for meld in melds]
    assert Counter(tile for meld in melds for tile in meld) == Counter(tiles.split())
    for meld in melds:
        real = [(at, tile[0], int(tile[1:])) for at, tile in enumerate(meld) if tile != "J"]
        colours, numbers = {c for _, c, _ in real}, {n for _, _, n in real}
        starts = {number - at for at, _, number in real}
        group = len(meld) <= 4 and len(numbers) <= 1 and len(colours) == len(real)
        run = len(colours) == len(starts) == 1 and 1 <= min(starts) <= 14 - len(meld)
        assert len(meld) >= 3
        assert group or run, meld
