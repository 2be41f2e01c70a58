"""Programs that some tests need and pip cannot install."""

import os
import shutil

import pytest


def needed(found, name, how):
    """Without it the test is left out by name. In CI it fails."""
    if not found:
        left_out = f"{name} is not installed, so this test is left out. To get it: {how}"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(left_out)
    return found


def program(name):
    found = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))
    return needed(found, name, f"apt-get install {name}")
