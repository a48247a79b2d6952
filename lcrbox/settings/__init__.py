"""Reads the settings from the file, the menu and the flags. model.py lists them all."""

from lcrbox.settings.file import SettingsError
from lcrbox.settings.good_lines import load_good_lines
from lcrbox.settings.layers import Layers, load
from lcrbox.settings.model import SETTINGS, TOP_LEVEL, Display, Pins, Setting, Settings
from lcrbox.settings.seating import SEATING

__all__ = [
    "SEATING",
    "SETTINGS",
    "TOP_LEVEL",
    "Display",
    "Layers",
    "Pins",
    "Setting",
    "Settings",
    "SettingsError",
    "load",
    "load_good_lines",
]
