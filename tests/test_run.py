"""run.py, with pip and the package manager stood in for. .ci/run is the test with the real ones."""

import re
import tomllib

import pytest
from packaging.requirements import Requirement

import run


@pytest.fixture
def setup(tmp_path, monkeypatch):
    class Setup:
        environment = tmp_path / ".venv"
        app, dev = tmp_path / "app.txt", tmp_path / "dev.txt"
        pip_works = True

        def steps(self, *pins):
            self.done = []
            run.provide_environment(self.environment, list(pins))
            return self.done

        def succeeds(self, command):
            self.done.append(command[2])
            python = run.program(self.environment, "python")
            python.parent.mkdir(parents=True, exist_ok=True)
            python.touch()
            return command[2] == "venv" or self.pip_works

    setup = Setup()
    setup.app.write_text("a==1")
    setup.dev.write_text("b==1")
    monkeypatch.setattr(run, "succeeds", setup.succeeds)
    return setup


def test_the_environment_is_made_once_and_again_when_the_pins_change(setup):
    assert setup.steps(setup.app) == ["venv", "pip"]
    assert setup.steps(setup.app) == []
    assert setup.steps(setup.app, setup.dev) == ["pip"]
    assert setup.steps(setup.app, setup.dev) == setup.steps(setup.app) == []
    setup.app.write_text("a==2")
    assert setup.steps(setup.app) == ["venv", "pip"]


def test_an_interrupted_set_up_starts_afresh(setup):
    setup.steps(setup.app)
    setup.pip_works = False
    with pytest.raises(SystemExit, match="Run it again"):
        setup.steps(setup.app, setup.dev)
    setup.pip_works = True
    assert setup.steps(setup.app) == ["venv", "pip"]


@pytest.mark.parametrize(
    ("manager", "line"),
    [
        ("apt-get", "sudo apt-get update && sudo apt-get install -y --no-install-recommends libegl1 fonts-"),
        ("dnf", "sudo dnf install -y 'libEGL.so.1()(64bit)' dejavu-sans-fonts"),
        ("pacman", "sudo pacman -S --needed --noconfirm libglvnd ttf-dejavu"),
    ],
)
def test_without_root_the_one_line_is_printed(monkeypatch, capsys, manager, line):
    monkeypatch.setattr(run.sys, "platform", "linux")
    monkeypatch.setattr(run, "loads", lambda library: library != "libEGL.so.1")
    monkeypatch.setattr(run, "has_font", lambda: False)
    monkeypatch.setattr(run, "package_manager", lambda: manager)
    monkeypatch.setattr(run, "as_root", lambda: None)
    assert run.main([]) == 1
    printed = capsys.readouterr()
    assert line in printed.err
    assert printed.out == ""


@pytest.mark.parametrize(
    ("group", "extras"), [("app", []), ("dev", ["test", "lint"]), ("package", ["package"])]
)
def test_the_pins_meet_what_the_project_asks_for(group, extras):
    project = tomllib.loads((run.ROOT / "pyproject.toml").read_text())["project"]
    text = (run.ROOT / "requirements" / f"{group}.txt").read_text()
    pins = dict(re.findall(r"^([\w-]+)==(\S+)", text, re.MULTILINE))
    for line in project["dependencies"] + [
        each for extra in extras for each in project["optional-dependencies"][extra]
    ]:
        wanted = Requirement(line)
        assert pins[wanted.name.lower()] in wanted.specifier
    assert "://" not in text
