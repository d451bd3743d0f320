"""The two one-call functions, against single lines."""

import numpy as np
import pytest

import fogline

SHAPE = 23, 31
EYES = [(0, 0), (11, 7), (22, 30), (3, 29)]


def lines(world, eye, eye_y, target_y, radius):
    rows, columns = np.indices(SHAPE)
    ends = np.stack([columns + 0.5, np.broadcast_to(target_y, SHAPE), rows + 0.5], -1)
    starts = np.broadcast_to((eye[1] + 0.5, eye_y, eye[0] + 0.5), (rows.size, 3))
    clear = world.sight_clear_many(starts, ends.reshape(-1, 3)).reshape(SHAPE)
    return clear & (np.hypot(rows - eye[0], columns - eye[1]) <= radius)


@pytest.mark.parametrize("radius", [5, np.inf])
@pytest.mark.parametrize("eye", EYES)
def test_a_field_of_view_is_the_exact_line_to_each_cell(eye, radius):
    floor = np.random.default_rng(1).random(SHAPE) > 0.1
    floor[eye] = True
    world = fogline.World()
    world.add_tiles(fogline.Layout(cells=(0, 0, *SHAPE[::-1])), ~floor)
    expected = lines(world, eye, 1, 1, radius) & floor
    assert 0 < expected.sum() < floor.sum()
    assert (fogline.field_of_view(floor, eye, radius, light_walls=False) == expected).all()
    lit = fogline.field_of_view(floor, eye, radius)
    assert (lit & floor == expected).all()
    assert (lit & ~floor).any()
    assert (fogline.field_of_view(floor.T, eye[::-1], radius).T == lit).all()


@pytest.mark.parametrize("target_height", [0, 2])
@pytest.mark.parametrize("radius", [9, np.inf])
@pytest.mark.parametrize("eye", EYES)
def test_a_viewshed_is_the_exact_line_to_each_cell(eye, radius, target_height):
    heights = np.random.default_rng(2).integers(3000, 3006, SHAPE, np.uint16)
    world = fogline.World()
    world.add_terrain(fogline.Terrain(rows=SHAPE[0], columns=SHAPE[1], origin=(0.5, 0.5)), heights)
    expected = lines(world, eye, heights[eye] + 2, heights + target_height, radius)
    assert 0 < expected.sum() < expected.size
    seen = fogline.viewshed(heights, eye, radius, eye_height=2, target_height=target_height)
    assert (seen == expected).all()


def test_edge_cases():
    assert fogline.field_of_view([[0, 1, 0, 1]], (0, 0), 0).tolist() == [[True, True, True, False]]
    assert fogline.viewshed([[0, 9, 0]], (0, 0), 0).tolist() == [[True, True, False]]
    as_tcod_names_them = fogline.field_of_view(transparency=[[1, 0]], pov=(0, 0), light_walls=False)
    assert as_tcod_names_them.tolist() == [[True, False]]


@pytest.mark.parametrize("look", [fogline.field_of_view, fogline.viewshed])
def test_mistakes_are_named(look):
    with pytest.raises(IndexError, match="outside"):
        look(np.ones(SHAPE), (-1, 0))
    with pytest.raises(ValueError, match="two axes"):
        look(np.ones(5), (0, 0))
    with pytest.raises(ValueError, match="radius"):
        look(np.ones(SHAPE), (0, 0), np.nan)
    with pytest.raises(TypeError, match="booleans or numbers"):
        look([list("..#..")], (0, 0))
    for gaps in [[1, np.nan]], np.float32([[1, -3.4e38]]), np.ma.masked_equal([[1, -9999]], -9999):
        with pytest.raises(ValueError, match="no-data"):
            look(gaps, (0, 0))
