"""The installer and the units run these modules to set up the Pi and to clean up after the box.

The files in systemd/ name these modules. An upgrade that stops halfway leaves the new units with
the old modules, so their names must not change.
"""
