"""Runs each bench_*.py, or those named, in a process of its own, and prints the rows as a Markdown table."""

import compileall
import importlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parent


def print_rows(name):
    for row in importlib.import_module(f"tests.benchmarks.bench_{name}").rows():
        cells = (row.work[0].upper() + row.work[1:], row.measured, row.baseline, row.goal)
        print(f"| {' | '.join(cells)} | {'yes' if row.met else '**no**'} |", flush=True)


def main(names):
    print("| work | measured | baseline | goal | met |\n| --- | --- | --- | --- | --- |", flush=True)
    compileall.compile_dir(HERE.parents[1] / "plotter", quiet=1)  # as an installed app is
    failed = False
    for name in names or sorted(path.stem.removeprefix("bench_") for path in HERE.glob("bench_*.py")):
        with tempfile.TemporaryDirectory() as home:
            environment = {"QT_QPA_PLATFORM": "offscreen", **os.environ, "EDZ_PLOTTER_HOME": home}
            command = [sys.executable, "-m", "tests.benchmarks", "--one", name]
            failed |= subprocess.run(command, cwd=HERE.parents[1], env=environment).returncode != 0
    return int(failed)


if __name__ == "__main__":
    sys.exit(print_rows(sys.argv[2]) if sys.argv[1:2] == ["--one"] else main(sys.argv[1:]))
