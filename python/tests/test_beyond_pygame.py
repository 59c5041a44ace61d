"""What pygame lacks, and arguments that make no sense."""

import contextlib
import random
from pathlib import Path

import numpy
import pygame
import pytest

import pixelpond
from pixelpond import Body, Camera, Hero, Level, Mask

LEVELS = Path(__file__).parents[2] / "crates/pixelpond/game/levels"
POND = "........\n........\nP....^.E\n##~~####\n##~~####\n########"


def test_a_fast_bullet_stops_at_a_thin_wall():
    bullet, wall = Mask((4, 4), True), Mask((1, 400), True)
    hit = bullet.sweep(wall, (300, -200), (900, 0))
    assert (hit.position, hit.point, hit.normal) == ((296, 0), (300, 0), (-1, 0))
    assert bullet.sweep(wall, (300, -200), (296, 0)) is None
    hit = wall.raycast((-50, 20), (50, 20))
    assert (hit.position, hit.point, hit.normal) == ((-1, 20), (0, 20), (-1, 0))
    ground = Mask((99, 99), True)
    assert bullet.penetration(ground, (-40, 1)) == (0, -3)
    assert bullet.normal(ground, (-40, 4)) == ground.normal_at((50, 0)) == (0, -1)


@pytest.mark.parametrize("angle", [0, 90, -90, 180, 30, 133.4, 725])
def test_a_turned_mask_lies_on_the_turned_picture(angle):
    picture = pygame.Surface((60, 24), pygame.SRCALPHA)
    pygame.draw.polygon(picture, "white", [(0, 0), (59, 0), (0, 23)])
    mask = pixelpond.mask.from_surface(picture)
    mask.rotated(angle).clear()
    turned, wanted = (
        mask.rotated(angle),
        pygame.mask.from_surface(pygame.transform.rotate(picture, angle)),
    )
    assert turned.get_size() == wanted.get_size()
    assert turned.overlap_area(wanted, (0, 0)) >= wanted.count() * (0.88 if angle % 90 else 1)
    mask.clear()
    assert mask.rotated(angle).count() == 0


def test_arrays_are_indexed_as_surfarray_s_are():
    array = numpy.random.default_rng(1).integers(-1, 2, (140, 9))[::2] * 0.5
    mask = Mask.from_array(array)
    assert mask.get_size() == (70, 9) and mask.get_at((69, 3)) == (array[69, 3] != 0)
    assert numpy.array_equal(mask.to_array(), array != 0)
    with pytest.raises(ValueError, match="two dimensions"):
        Mask.from_array([1, 2])


def test_what_is_written_through_a_view_counts_at_once():
    mask, dot = Mask((70, 3)), Mask((1, 1), True)
    assert not any(mask.overlap(dot, (65, 2)) for _ in range(99))
    with memoryview(mask) as view:
        view[1, 2] = 2
        assert mask.overlap(dot, (65, 2)) == mask.raycast((65, 0), (65, 9)).point == (65, 2)
        with pytest.raises(BufferError):
            mask.__init__((900, 900))
        view[1, 2] = 2**64 - 1
    assert mask.count() == 6


def test_a_subclass_s_own_overlap_is_asked():
    class Aura(Mask):
        def overlap(self, other, offset):
            return (0, 0)

    sprites = [pygame.sprite.Sprite() for _ in range(40)]
    for x, sprite in enumerate(sprites):
        sprite.rect, sprite.mask = pygame.Rect(x * 99, 0, 1, 1), (Mask if x else Aura)((1, 1))
    hits = pixelpond.sprite.groupcollide(sprites, sprites, False, False, pygame.sprite.collide_mask)
    assert hits == {sprites[0]: sprites}


def test_levels_load_or_say_why_not(tmp_path):
    level = Level.load(LEVELS / "ruins.ldtk", "Guard")
    assert (level.name, level.tile_size) == ("Guard", (16, 16))
    signs = [it for it in Level.load(str(LEVELS / "meadow.tmx")).objects if it.kind == "sign"]
    assert "{jump}" in signs[0].properties["text"]
    with pytest.raises(FileNotFoundError):
        Level.load(tmp_path / "none.tmx")
    (tmp_path / "cut.tmx").write_text("<map width=")
    with pytest.raises(pixelpond.LevelError, match="cut.tmx"):
        Level.load(tmp_path / "cut.tmx")


def test_bodies_the_hero_and_the_camera_move():
    level = Level.from_text(POND)
    body = Body(level, (4, 4), (100, 0))
    met = body.move((0, 10**6))
    assert (met.floor, met.moved, body.rect) == (True, (0, 44), (100, 44, 4, 4))
    assert level.touches("water", pygame.Rect(40, 50, 2, 2)) and not level.touches(
        "solid", body.rect
    )
    hero, camera = Hero(level, run_speed=90, dash=True), Camera((64, 48), level.rect)
    events = []
    for _ in range(40):
        events += hero.step(right=1)
        camera.follow(hero)
        assert pygame.Rect(level.rect).contains(camera.rect) and pygame.Rect(camera.rect).contains(
            hero.rect
        )
    assert "splashed" in events and hero.state == "swim"
    with pytest.raises(TypeError, match="run_sped"):
        Hero(level, run_sped=1)
    with pytest.raises(ValueError, match="run_speed"):
        Hero(level, run_speed=-1)


def test_water_mirrors_a_sprite_that_is_off_screen_on_any_kind_of_surface():
    level, red = Level.from_text(POND), pygame.Surface((20, 10))
    red.fill("red")

    def drawn(surface, **keywords):
        level.draw(surface, (32, 48), 5, **keywords)
        return pygame.surfarray.array3d(surface).astype(int)

    kinds = [pygame.Surface((32, 32)), pygame.Surface((50, 50)).subsurface(9, 9, 32, 32)]
    kinds.append(pygame.image.frombuffer(bytearray(4096), (32, 32), "RGBA"))
    plain = drawn(kinds[0])
    mirrored = [drawn(surface, sprites=[(red, (38, 34))]) for surface in kinds]
    assert all(numpy.array_equal(it, mirrored[0]) for it in mirrored)
    assert (plain - mirrored[0])[16, 8, 1] > 40 and kinds[1].get_parent().get_at((8, 20))[:3] == (
        0,
        0,
        0,
    )
    dark, lit = (
        drawn(kinds[0], ambient="black", lights=it) for it in ([], [((48, 56), 40, "white")])
    )
    assert dark.sum() < lit.sum() / 4 and numpy.array_equal(drawn(kinds[0]), plain)
    with pytest.raises(ValueError, match="32 bits"):
        level.draw(pygame.Surface((9, 9), 0, 8), (0, 0))


def test_no_argument_does_worse_than_raise():
    """A panic is no Exception, so it would fail this as a crash would."""
    rng, level = random.Random(3), Level.from_text(POND)
    numbers = [0, 1, -1, 5, 70, 2**31 - 1, -(2**31), 2**70, 0.5, float("nan"), float("inf")]
    sprite = pygame.sprite.Sprite()
    sprite.rect, sprite.mask = pygame.FRect(3e38, -3e38, 3e38, 1), Mask((9, 9), True)
    masks = [
        Mask((70, 5), True),
        Mask((0, 3)),
        Mask.__new__(Mask),
        pygame.Mask((3, 0)),
        pygame.Mask((3, 3), True),
    ]
    surfaces = [pygame.Surface((5, 4), *it) for it in [(0, 8), (0, 24), (pygame.SRCALPHA, 32)]]
    odd = [
        None,
        "solid",
        level,
        sprite,
        [sprite] * 20,
        {0: 1, 1: 2},
        pygame.Surface((0, 4)),
        pygame.Surface.__new__(pygame.Surface),
    ]

    def anything():
        some = [tuple(rng.choices(numbers, k=count)) for count in (2, 2, 2, 4)]
        props = [[(surfaces[2], some[0])], [(some[0], some[1][0], "red")]]
        return rng.choice(rng.choice([some, some, numbers, masks, surfaces, odd, props]))

    owners = [*masks[:3], level, Hero(level), Body(level, masks[0], (0, 0)), Camera((9, 9))]
    owners += [pixelpond, pixelpond.mask, pixelpond.sprite]
    calls = [
        getattr(it, name)
        for it in owners
        for name in dir(it)
        if name[0] != "_" and name != "patch_pygame"
    ]
    calls += [
        lambda *rest: level.draw(surfaces[2], *rest),
        lambda *rest: Body(level, *rest).move(anything()),
    ]
    succeeded = 0
    for call in [it for it in calls if callable(it)] * 1500:
        with contextlib.suppress(Exception):
            call(*(anything() for _ in range(rng.randint(0, 5))))
            succeeded += 1
    assert succeeded > 10_000
