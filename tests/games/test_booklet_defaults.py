"""The five games with a `traditional` preset: their defaults, and what releases stored of them."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine.saves import decode
from tabletop_widgets.session.live.plan import Plan
from tabletop_widgets.session.table.unfinished import house_rules
from tabletop_widgets.teaching.lessons.lesson import Lesson
from tabletop_widgets.teaching.tables import TableBlock
from tests.helpers import random_states
from tools.fixtures.make_former import play_on, position

BOOKLET = {
    "crazy_eights": {"match_rank": False},
    "rummy": {"take_discard": False, "rounds": 5},
    "yellow_dwarf": {"opera": "any", "first_out_wins": True},
    "basset": {"banks": 0, "one_banker": True},
    "dice_belote": {"tries_after_score": True, "tries": 3},
}
FORMER = {
    f"{path.stem}-{number}": json.loads(line)
    for path in sorted((Path(__file__).parents[1] / "fixtures" / "former").iterdir())
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
}
five_games = pytest.mark.parametrize("id", BOOKLET)


def first_save(release, id):
    """An unfinished game under that release's defaults."""
    saves = (record["save"] for key, record in FORMER.items() if key.startswith(release))
    return next(save for save in saves if json.loads(save)["game"] == id)


def loaded(save, folder, game=None):
    (path := folder / "game.json").write_text(save, encoding="utf-8")
    return tw.Match.load(path, game)


@five_games
def test_the_booklet_is_the_default(id):
    assert tw.game(id).options.items() >= BOOKLET[id].items()


@five_games
def test_traditional_is_what_a_release_played_by_default(id):
    released = json.loads(first_save("8672602", id))["options"]
    options = tw.game(id, **tw.GAMES[id].presets["traditional"]).options
    assert json.loads(json.dumps(options)) == released


@pytest.mark.parametrize("key", FORMER)
def test_a_released_save_opens_and_goes_on_as_it_did(key, tmp_path):
    record = FORMER[key]
    match = loaded(record["save"], tmp_path)
    assert position(match) == record["at"]
    match.save(tmp_path / "again.json")
    play_on(match := tw.Match.load(tmp_path / "again.json"), 2000)
    assert position(match) == record["later"]


@five_games
def test_a_save_keeps_its_rules_whatever_game_is_passed(id, tmp_path):
    class Variant(tw.GAMES[id]):
        pass

    Variant.id = id
    for game in (tw.game(id, **BOOKLET[id]), Variant):
        options = loaded(first_save("8d642d2", id), tmp_path, game).game.options
        assert options.items() >= tw.GAMES[id].presets["traditional"].items()


def test_an_unfinished_game_is_listed_with_a_rule_that_its_save_lacks():
    save = decode(first_save("8d642d2", "rummy").encode())
    rules = house_rules(save.options, tw.GAMES["rummy"])
    assert rules == ["The top discard may be taken in place of a draw: yes"]


@five_games
@pytest.mark.parametrize(
    "level", ["random", "casual", pytest.param("strong", marks=pytest.mark.slow)]
)
def test_bots_finish_it_at_every_table(id, level):
    for count in tw.GAMES[id].player_counts:
        match = tw.Match(tw.game(id, count), 1, players=[tw.bot(level)] * count, step_limit=2000)
        assert match.result.ending == "played"


def bankers(game):
    banks = {state.bank for state in random_states(game, 1) if state.open}
    return [game.banker(bank) for bank in sorted(banks)]


def test_a_call_that_asks_for_banks_gets_them():
    assert bankers(tw.game("basset", banks=2, chips=1000)) == [2, 0, 1] * 2
    assert bankers(tw.game("basset", chips=1000, **tw.GAMES["basset"].presets["short"])) == [
        2,
        0,
        1,
    ]
    assert bankers(tw.game("basset", banks=2, chips=1000, one_banker=True)) == [2, 2]


def test_a_call_that_asks_for_several_deals_gets_them():
    game = tw.game("yellow_dwarf", rounds=3, chips=1000)
    *_, last = random_states(game, 1)
    assert (len(last.gains), game.result(last).scores) == (3, last.chips[:4])


@given(st.data())
@pytest.mark.parametrize(
    ("id", "switch", "count", "counts", "most"),
    [
        ("basset", "one_banker", "banks", [0, 1, 2], 0),
        ("yellow_dwarf", "first_out_wins", "rounds", [None, 1, 2], 1),
    ],
)
def test_a_switch_gives_way_unless_it_was_set(id, switch, count, counts, most, data):
    """However the options are split among calls."""
    values = {switch: [None, False, True], count: counts, "players": [3, 4]}
    change = st.fixed_dictionaries({}, optional={k: st.sampled_from(v) for k, v in values.items()})
    game, asked = tw.game(id), {}
    for options in data.draw(st.lists(change, max_size=4)):
        asked |= options
        clashes = (asked.get(count) or 0) > most
        if clashes and asked.get(switch) and id == "yellow_dwarf":
            with pytest.raises(tw.TabletopError, match="one deal"):
                game.with_options(**options)
            return
        game = game.with_options(**options)
        expected = not clashes if asked.get(switch) is None else asked[switch]
        assert game.options[switch] is tw.game(id, **asked).options[switch] is expected


def test_a_variant_that_sets_a_switch_keeps_it():
    class House(tw.GAMES["basset"]):
        one_banker = True

    assert bankers(House(banks=2, chips=1000)) == [2, 2]


ASKED = [
    ("basset", "banks", 2, "one_banker"),
    ("yellow_dwarf", "rounds", 3, "first_out_wins"),
]
asking = pytest.mark.parametrize(("id", "count", "value", "switch"), ASKED)


@asking
def test_a_lessons_game_block_gets_what_it_asks_for(id, count, value, switch, tmp_path):
    (path := tmp_path / "my.md").write_text(f"# Play\n\n```game\n{id}\n{count}: {value}\n```\n")
    (table,) = [each for each in Plan(Lesson(path)).templates if isinstance(each, TableBlock)]
    assert (table.game.options[count], table.game.options[switch]) == (value, False)


@asking
def test_the_lobbys_form_gets_what_it_asks_for(id, count, value, switch, lab):
    def play(player):
        player.press("Play").find(".tw-game").wait_for()
        options = lab.python("", "table.match.game.options")
        kept = lab.page.evaluate("JSON.parse(localStorage['tabletop-widgets/preferences'])")
        return options[switch], kept["games"][id]["options"]

    def form():
        player = lab.run("table = tw.lobby()\ntable")
        player.find(f"[data-game={id}]").click()
        return player

    assert play(form()) == (True, {})
    (player := form()).find(f"[name={count}]").fill(str(value))
    assert play(player) == (False, {count: str(value)})
    assert play(form().press("Traditional"))[0] is False
    assert play(form().press("Traditional").press("Usual rules")) == (True, {})
