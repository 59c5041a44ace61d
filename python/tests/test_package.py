"""The installed package as a whole, each time in an interpreter of its own."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import pixelpond

HERE = Path(__file__).parent


def run(*arguments, **variables):
    ran = subprocess.run(
        [sys.executable, *arguments],
        check=False,
        capture_output=True,
        text=True,
        env=os.environ | variables,
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout + ran.stderr


@pytest.mark.parametrize("name, least", [("mask_test", 261), ("sprite_test.SpriteCollideTest", 20)])
def test_the_tests_of_pygame_itself_pass_after_the_patch(name, least):
    script = f"""
import unittest, pygame, pixelpond
pixelpond.patch_pygame()
assert pygame.Mask is pixelpond.Mask and pygame.sprite.groupcollide is pixelpond.sprite.groupcollide
unittest.main(None, argv=["", "pygame.tests.{name}"])"""
    said = run("-c", script)
    assert int(re.search(r"Ran (\d+) tests", said)[1]) >= least and "skipped" not in said, said


def test_it_needs_neither_pygame_nor_numpy():
    script = """
import sys
sys.modules.update(pygame=None, numpy=None)
import pixelpond
dot = pixelpond.Mask((1, 1), True)
print(dot.overlap(dot, (0, 0)), pixelpond.Hero(pixelpond.Level.from_text("P\\n#")).rect)"""
    assert run("-c", script) == "(0, 0) (3, 2, 10, 14)\n"


def test_the_stubs_are_true():
    assert "Success" in run("-m", "mypy.stubtest", "pixelpond")


def test_all_that_is_public_has_a_docstring():
    names = [
        (module, name)
        for module in (pixelpond, pixelpond.mask, pixelpond.sprite)
        for name in module.__all__
    ]
    for thing in (getattr(*it) for it in names):
        members = (
            [it for name, it in vars(thing).items() if name[0] != "_"]
            if isinstance(thing, type)
            else []
        )
        assert all(getattr(it, "__func__", it).__doc__ for it in [thing, *members]), thing


@pytest.mark.parametrize("example", ["platformer.py", "bullets.py"])
def test_the_examples_run(example):
    said = run(HERE.parent / "examples" / example, FRAMES="60")
    assert example != "bullets.py" or int(said.split()[0]) > 0


def test_the_samples_of_the_manual_run(tmp_path):
    page = (HERE.parents[1] / "docs/python.md").read_text("utf-8")
    samples = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert len(samples) >= 3
    for sample in samples:
        run("-c", sample)
