"""The device's routes, which match the server's. Importing this adds them."""

from cardnight.device.routes import evenings, pads, pages, replays, rules, storage, tables

__all__ = ["evenings", "pads", "pages", "replays", "rules", "storage", "tables"]
