"""Each form of argument and result, and the ways to get it wrong."""

import pickle
from pathlib import Path

import numpy as np
import pytest

import fogline
from fogline import Status
from fogline.levels import NO_INDEX, Check, Level, LevelOptions

ESTATE = Path(__file__).resolve().parents[3] / "apps/common/estate.json"
LAYOUT = fogline.Layout(cells=(0, 0, 6, 4))


@pytest.fixture
def world():
    world = fogline.World()
    world.add_wall([(2, -2), (2, 2)], 0.1, fogline.BlockerOptions(user=2**64 - 1))
    return world


def test_options_come_back_as_they_went_in(world):
    options = fogline.ActorOptions(name="Ægir 霧", team=3, signature=(0.5,) * 8, active=False)
    viewer = fogline.Viewer(position=(1, 2, 3), range=5)
    actor = world.add_actor(viewer, options)
    assert world.get_actor(actor) == (viewer, options)
    senses = [fogline.Sense(kind=1, blip=True), fogline.Sense(range=3)]
    world.set_senses(actor, senses)
    assert world.get_senses(actor) == senses
    assert world.sight_cast_ray((0, 1, 0), (1, 0, 0), 9).user == 2**64 - 1


@pytest.mark.parametrize("convert", [
    list, np.array, lambda points: np.array(points, np.float32, order="F"),
    lambda points: np.repeat(np.float32(points), 2, axis=0)[::2],
    lambda points: np.array(points, ">f4")])
def test_bulk_calls_take_any_array(world, convert):
    targets = convert([(5, 1, 0), (1, 1, 0), (5, 1, 9)])
    assert world.sight_clear_many([(0, 1, 0)] * 3, targets).tolist() == [False, True, True]
    seen = world.sight_perceive_many(fogline.Viewer(), targets)
    assert seen.visible.tolist() == [False, True, True]
    assert seen.distance[:2].tolist() == [5, 1]


def test_help_explains_each_field():
    assert "team: Its team" in fogline.ActorOptions.__doc__


def test_empty_arrays_are_allowed(world):
    assert world.sight_clear_many([], []).shape == (0,)
    assert fogline.Awareness(world).read_events() == []


def test_lent_arrays_are_copies_of_the_right_shape(world):
    opaque = np.eye(4, 6, dtype=np.uint8)
    layer = world.add_tiles(LAYOUT, opaque)
    assert (world.get_tiles(layer, LAYOUT.cells) == opaque).all()
    terrain = world.add_terrain(fogline.Terrain(rows=2, columns=3), [[0, 1, 2], [3, 4, 5]])
    ground, tiles = world.get_blocker(terrain)[0], world.get_blocker(layer)[0]
    light = fogline.Lightmap(world, LAYOUT).update()
    world.close()
    assert ground.heights.tolist() == [[0, 1, 2], [3, 4, 5]]
    assert (tiles.layout, tiles.terrain, tiles.heights.size) == (LAYOUT, None, 0)
    assert light.colours.shape == (4, 6, 4)
    assert (light.levels == 1).all()


def test_a_list_grows_to_fit(world):
    player = world.add_actor()
    foes = {world.add_actor(fogline.Viewer(position=(-1, 0, i / 100)), fogline.ActorOptions(team=1))
            for i in range(300)}
    awareness = fogline.Awareness(world)
    awareness.update(0.1)
    assert set(awareness.list_targets(player)) == foes
    assert {each.actor for each in awareness.list_contacts(0)} == foes
    events = [each for each in awareness.read_events() if each.observer_team == 0]
    assert [each.kind for each in events] == [fogline.EventKind.SPOTTED] * 300
    question = fogline.Question(observers=[player], omniscient=True)
    assert awareness.list_sightings([(5, 0, 0), (1, 0, 0)], question).place.tolist() == [1]
    assert sorted(LAYOUT.cell_corners((0, 0)).tolist()) == [[0, 0], [0, 1], [1, 0], [1, 1]]


def test_a_replica_learns_what_its_team_knows(world):
    world.add_actor()
    for x in 1, 5:
        world.add_actor(fogline.Viewer(position=(x, 0, 0)), fogline.ActorOptions(team=1))
    awareness = fogline.Awareness(world)
    feed = fogline.Feed(awareness)
    awareness.update(0.1)
    assert len(feed.update().actors) == 2
    known = fogline.Replica(fogline.World()).apply(feed.write())
    assert [each.position.x for each in known.contacts] == [0, 1]
    assert known.actors.size == 0


def test_looking_ahead_and_debug_lines(world):
    assert [world.sight_look_ahead(fogline.Viewer(), [(3, 1, 0)], 9, 9, seconds)[0]
            for seconds in (0, 1)] == [False, True]
    lines = world.debug_list_lines(fogline.DebugKind.SIGHT, None, fogline.Viewer(), (1, 1, 0))
    assert lines[0].to == (1, 1, 0)


def test_a_save_loads_and_a_damaged_one_does_not(world):
    other, save = fogline.World(), world.match_save()
    with pytest.raises(fogline.Error) as refusal:
        other.match_load(save[:-1])
    assert pickle.loads(pickle.dumps(refusal.value)).status == Status.SAVE_TRUNCATED
    other.match_load(save)
    assert other.match_hash() == world.match_hash()


@pytest.mark.parametrize(("mistake", "error", "words"), [
    (lambda w: w.sight_clear((0, 0), (1, 1, 1)), ValueError, "from needs 3 values"),
    (lambda w: w.sight_clear_many([(0, 0, 0)] * 2, [(1, 1, 1)]), ValueError, r"to .* \(2, 3\)"),
    (lambda w: w.add_wall([(0, 0, 0), (1, 1, 1)], 1), ValueError, r"points .* \(2, 2\)"),
    (lambda w: w.add_wall(7, 1), ValueError, "points needs the shape"),
    (lambda w: w.add_tiles(LAYOUT, np.zeros((6, 4))), ValueError, r"opaque .* \(4, 6\)"),
    (lambda w: w.add_tiles(LAYOUT, np.full((4, 6), 256)), ValueError, "no uint8"),
    (lambda w: w.add_cylinder((0, np.nan), 1), fogline.Error, "add_cylinder: .*finite"),
    (lambda w: w.add_actor(None, fogline.ActorOptions(name="a\0b")), ValueError, "zero"),
    (lambda w: w.set_allies(-1, 0), OverflowError, "negative"),
    (lambda w: w.move_actors(np.float32([2**24]), [(0, 0, 0)]), TypeError, "whole numbers"),
    (lambda w: w.add_actor(fogline.ActorOptions()), TypeError, "expected a Viewer"),
    (lambda w: w.add_cylinder((0, 0), 1, fogline.BlockerOptions(mode="brush")), ValueError,
     "'brush' is not a valid Mode"),
    (lambda w: w.match_load("save.bin"), TypeError, "bytes-like"),
    (lambda w: w.match_hash(w), TypeError, "expected a Grid"),
    (lambda w: fogline.Grid(None), TypeError, "expected a World"),
    (lambda w: fogline.Grid(w).get_cells(0, (0, 0, -1, -1)), fogline.Error, "get_cells"),
    (lambda w: fogline.Grid(w).set_map(LAYOUT, fogline.MapOptions(cell_rects=[(0, 0, 1, 1)])),
     ValueError, r"cell_rects .* \(4, 6, 4\)"),
    (lambda w: Level.load(ESTATE, LevelOptions(walls="Walls")), TypeError, "needs a list"),
])
def test_a_mistake_is_named_and_changes_nothing(world, mistake, error, words):
    before = world.match_hash()
    with pytest.raises(error, match=words):
        mistake(world)
    assert world.match_hash() == before


def test_a_level_is_read_written_and_checked(tmp_path):
    level = Level.load(ESTATE)
    path = tmp_path / "霧.json"
    path.write_text(level.write(), encoding="utf-8")
    worlds = fogline.World(), fogline.World()
    blockers, actors = Level.load(path).add_to_world(worlds[0])
    Level.load_memory(ESTATE.read_bytes()).add_to_world(worlds[1])
    assert worlds[0].match_hash() == worlds[1].match_hash()
    info = level.get_info()
    assert (len(blockers), len(actors)) == (info.blocker_count, info.actor_count)
    assert worlds[0].get_actor(actors[0])[1].name == level.get_actor(0)[2].name
    assert level.find_blocker("no such door") == NO_INDEX
    assert info.paths == [str(ESTATE)]
    assert Check(level).get_info().problem_count == 0


def test_a_bad_level_says_where_and_why():
    with pytest.raises(fogline.Error, match=r"^bad\.json: line 1.*: .") as refusal:
        Level.load_memory(b'{"fogline": ?}', "bad.json")
    assert refusal.value.status == Status.FORMAT
