"""Looks after a box that nobody logs in to, through files on its boot drive. See docs/card.md.

first_boot.py installs the box. After that, jobs.py acts on what the owner drops on the drive.
All of it runs as root, outside the game's service.
"""
