import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine import saves
from tabletop_widgets.engine.match import dumps, replay
from tests.own_games import Nim, Pig


def some_match():
    game = tw.game("crazy_eights", players=2, match_rank=False)
    match = tw.Match(game, seed=2**70, players=["Оля <b>", tw.bot("random")])
    for _ in range(4):
        match.play(match.moves()[0])
    return match


@pytest.fixture
def path(tmp_path):
    some_match().save(tmp_path / "game.json")
    return tmp_path / "game.json"


def resealed(text, **changes):
    data = json.loads(text) | changes
    del data["checksum"]
    return json.dumps(data | {"checksum": saves._checksum(data)})


def test_a_loaded_match_goes_on_as_the_saved_one_would(path):
    match, loaded = some_match(), tw.Match.load(path)
    assert (loaded.players, loaded.game.options) == (match.players, match.game.options)
    for one in match, loaded:
        while not one.result:
            one.play(one.moves()[0])
    assert loaded.steps == match.steps


@pytest.mark.parametrize("end", [tw.Match.resign, tw.Match.agree_draw])
def test_an_ending_is_saved(tmp_path, end):
    end(match := tw.Match(Nim()))
    match.save(tmp_path / "nim")
    assert tw.Match.load(tmp_path / "nim", game=Nim).result == match.result


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_editor_may_change_the_encoding_and_layout(path, encoding):
    text = json.dumps(json.loads(path.read_bytes()), indent=2).replace("\n", "\r\n")
    path.write_bytes(text.encode(encoding))
    assert tw.Match.load(path).steps == some_match().steps


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: "", "empty"),
        (lambda text: "hello", "not JSON"),
        (lambda text: "[1]", "not a saved game"),
        (lambda text: "[" * 200_000, "nested too deeply"),
        (lambda text: text + " " * saves.MAX_BYTES, "limit is 8 MB"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer"),
        (lambda text: text.replace("false", "true"), "edited"),
        (lambda text: resealed(text, steps=["As"]), "Step 1 does not replay"),
        (lambda text: resealed(text, game="chess"), "no game 'chess'"),
        (lambda text: resealed(text, options={"cards": 99}), "cards=99"),
    ],
)
def test_a_bad_save_is_refused_with_the_reason(path, damage, words):
    path.write_text(damage(path.read_text(encoding="utf-8")), encoding="utf-8")
    with pytest.raises(tw.TabletopError, match=words):
        tw.Match.load(path)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["name", "bot", "cards"]), inner)
    ),
    max_leaves=6,
)


@pytest.mark.parametrize("field", saves.Save._fields)
@given(value=JSON)
def test_any_field_with_any_value_opens_or_is_refused(field, value):
    raw = resealed(dumps(some_match()), **{field: value}).encode()
    try:
        match = replay(saves.decode(raw))
    except tw.TabletopError as error:
        assert str(error)
    else:
        assert match.game.id == "crazy_eights"


def test_ones_own_game_needs_its_rules(tmp_path):
    match = tw.Match(Pig(target=50), seed=1)
    match.play("roll")
    match.save(path := tmp_path / "pig.json")
    loaded = tw.Match.load(path, game=Pig())
    assert (loaded.state, loaded.game.target) == (match.state, 50)
    with pytest.raises(tw.TabletopError, match=r"game=MyGame\(\)"):
        tw.Match.load(path)
    with pytest.raises(tw.TabletopError, match="not of 'Nim'"):
        tw.Match.load(path, game=Nim())


def test_a_failed_write_leaves_the_old_file(path, monkeypatch):
    def full(handle):
        raise OSError(28, "No space left on device")

    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(tw.TabletopError, match="No space left"):
        tw.Match("goose").save(path)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_a_missing_file_or_folder_is_named(tmp_path):
    with pytest.raises(tw.TabletopError, match="Cannot read.*nothing.json"):
        tw.Match.load(tmp_path / "nothing.json")
    with pytest.raises(tw.TabletopError, match="Cannot write.*nowhere"):
        tw.Match("goose").save(tmp_path / "nowhere" / "game.json")


def test_a_save_keeps_its_link_and_mode_and_a_stored_file_is_private(path):
    path.chmod(0o640)
    (link := path.with_name("link.json")).symlink_to(path)
    tw.Match("goose").save(link)
    saves.store(own := path.with_name("own.json"), "{}")
    assert link.is_symlink() and tw.Match.load(path).game.id == "goose"
    assert [file.stat().st_mode & 0o777 for file in (path, own)] == [0o640, 0o600]


def test_an_option_with_numbers_for_keys_passes_the_checksum():
    class Prizes(Nim):
        prizes = tw.option({2: 1, 10: 5}, "Prizes")

    save = saves.decode(dumps(tw.Match(Prizes())).encode())
    assert save.options["prizes"] == {"2": 1, "10": 5}


def test_an_option_too_long_for_json_is_refused_with_the_reason():
    with pytest.raises(tw.TabletopError, match="can be saved as options"):
        dumps(tw.Match(Pig(target=10**5000)))
