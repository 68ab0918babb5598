"""Puts the scratch folder back as it was, so that one game's saved files do not reach the next."""

from __future__ import annotations

import contextlib
import os
from typing import Iterator

OWN_FOLDER = ".roomwright"


def entries(folder: str) -> Iterator[os.DirEntry[str]]:
    """What is inside a folder comes before the folder itself."""
    for entry in list(os.scandir(folder)):
        if entry.name != OWN_FOLDER:
            if entry.is_dir(follow_symlinks=False):
                yield from entries(entry.path)
            yield entry


def stamp(path: str) -> tuple[int, int]:
    status = os.lstat(path)
    return status.st_mtime_ns, status.st_size


class Files:
    def __init__(self) -> None:
        self.folder = os.getcwd()
        self.folders = {entry.path for entry in entries(self.folder) if entry.is_dir()}
        self.contents: dict[str, bytes] = {}
        self.stamps: dict[str, tuple[int, int]] = {}
        for path in [entry.path for entry in entries(self.folder) if entry.is_file()]:
            with open(path, "rb") as file:
                self.contents[path] = file.read()
            self.stamps[path] = stamp(path)

    def restore(self) -> None:
        with contextlib.suppress(OSError):
            intact = set()
            for entry in entries(self.folder):
                if entry.is_dir(follow_symlinks=False):
                    if entry.path not in self.folders:
                        os.rmdir(entry.path)
                elif self.stamps.get(entry.path) == stamp(entry.path):
                    intact.add(entry.path)
                else:
                    os.remove(entry.path)
            for path in self.contents.keys() - intact:
                os.makedirs(os.path.dirname(path), exist_ok=True)
                with open(path, "wb") as file:
                    file.write(self.contents[path])
                # A write just after ours could get the same time, so from now on it is always put back.
                self.stamps.pop(path, None)
