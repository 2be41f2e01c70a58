"""Importing this loads all that a page may need, apart from NumPy, so that Python's stored memory has it."""

from contextlib import suppress

import cardnight.device.routes  # noqa: F401
from cardnight.engine.catalogue import MANIFESTS
from cardnight.ui.pages.home import home_page
from cardnight.ui.rendering import templates

_SHARED = ("groups/frame.html", "groups/parts.html")

for _manifest in MANIFESTS.values():
    for _part in (_manifest.scorer, _manifest.mode, _manifest.preview, _manifest.bots):
        with suppress(ModuleNotFoundError):
            _ = _part and _part.value
for _name in templates.list_templates(
    filter_func=lambda name: name in _SHARED or not name.startswith(("groups/", "owner/"))
):
    templates.get_template(_name)
home_page()
