"""Who is in a room or a class."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.session.roster import Person, Refusals, Roster, digest


def roster_of(*names, limit=30):
    roster = Roster(Person("host", name="Host"), limit, Refusals("removed", "locked", "full"))
    for number, name in enumerate(names):
        roster.admit(Person("onlooker", key=digest(f"token {number}")), name)
    return roster


@pytest.mark.parametrize("second", ["Zo\u00e9", "Zoe\u0301", "ZO\u00c9", "\uff3ao\u00e9"])
def test_a_name_is_the_same_in_any_case_and_unicode_form(second):
    roster = roster_of("Zo\u00e9", second)
    first, other = roster.members
    assert roster.named(second) is first
    assert other.name == unicodedata.normalize("NFC", second) + " 2"


def test_only_a_token_finds_a_person_and_not_their_name():
    roster = roster_of("Ann")
    assert roster.find("token 0") is roster.members[0]
    assert [roster.find(guess) for guess in ("Ann", "", digest("token 0"))] == [None] * 3


def test_someone_who_was_removed_frees_a_place_and_cannot_join_again():
    roster = roster_of("Ann", limit=1)
    with pytest.raises(tw.TabletopError, match="full"):
        roster.admit(bo := Person("onlooker"), "Bo")
    roster.remove(ann := roster.members[0])
    with pytest.raises(tw.TabletopError, match="removed"):
        roster.admit(ann, "Ann")
    roster.admit(bo, "Bo")
    assert (roster.members, roster.find("token 0")) == ([bo], ann)


def test_a_stranger_is_forgotten_with_their_last_page():
    roster, stranger = roster_of(), Person("onlooker", key=digest("x"))
    for page in print, repr:
        roster.attach(stranger, page)
    roster.detach(stranger, print)
    assert roster.find("x") is stranger
    roster.detach(stranger, repr)
    assert roster.find("x") is None


@given(st.lists(st.sampled_from(["Ann", "ann", "Ann 2", "Host", "x" * 24, None]), max_size=12))
def test_no_id_or_name_is_given_twice_whoever_comes_and_goes(steps):
    roster = roster_of()
    for name in steps:
        if name:
            roster.admit(Person("onlooker"), name)
        elif roster.members:
            roster.remove(roster.members[-1])
    people = [roster.host, *roster.admitted]
    assert len({p.id for p in people}) == len({p.name.lower() for p in people}) == len(people)


def test_a_claim_gives_nothing_until_it_is_approved_and_then_signs_the_old_browser_out():
    roster, tablet = roster_of("Ann"), Person("onlooker", key=digest("new"))
    (ann,), roster.is_locked = roster.members, True
    roster.attach(tablet, print)
    roster.claim(tablet, "ann")
    roster.detach(tablet, print)  # it has gone to sleep
    assert (roster.find("new"), roster.find("token 0")) == (tablet, ann)
    with pytest.raises(tw.TabletopError):
        roster.hand_over(roster.host, tablet)
    roster.hand_over(ann, roster.claimant(1))
    assert (roster.find("new"), roster.find("token 0")) == (ann, None)
    with pytest.raises(tw.TabletopError, match="withdrawn"):
        roster.claimant(1)
