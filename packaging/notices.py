"""Gathers the licences of everything in the frozen app. It runs inside the build's environment."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

HERE = Path(__file__).resolve().parent
_NOTICE = re.compile(r"(?i)licen[cs]e|copying|notice|authors|\.dist-info/(METADATA|sboms/.*\.spdx)$")


def gather_licences(folder: Path, libraries: Iterable[Path]) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(HERE / "licences", folder)
    pins = (HERE.parent / "requirements" / "app.txt").read_text()
    # PyInstaller's launcher is part of the app too.
    for name in [*re.findall(r"^([\w-]+)==", pins, re.MULTILINE), "pyinstaller"]:
        for file in metadata.files(name) or ():
            if _NOTICE.search(file.as_posix()) and file.suffix not in (".py", ".pyc"):
                _copy(Path(file.locate()), folder / name / "-".join(file.parts[1:]))
    homes = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    python = next(home / "LICENSE.txt" for home in homes if (home / "LICENSE.txt").is_file())
    _copy(python, folder / "python" / python.name)
    for library in libraries:
        if library.as_posix().startswith(("/lib", "/usr/lib")) and shutil.which("dpkg-query"):
            package = _debian_package(library)
            _copy(Path("/usr/share/doc", package, "copyright"), folder / package / "copyright")


def _debian_package(library: Path) -> str:
    query = ["dpkg-query", "--search", f"*/{library.parent.name}/{library.name}"]
    return subprocess.check_output(query, text=True).partition(":")[0]


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(exist_ok=True)
    shutil.copyfile(source, target)
