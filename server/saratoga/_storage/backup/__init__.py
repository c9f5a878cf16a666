"""Backup and restore, in pieces small enough that neither Redis nor this process feels them."""

from saratoga._storage.backup.dumping import dump
from saratoga._storage.backup.restoring import is_empty, restore, stand_by_during_restores

__all__ = ["dump", "is_empty", "restore", "stand_by_during_restores"]
