"""Fixtures for every test: a machine without the user's state, the sample, the corpus."""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from e1tui import messages
from e1tui.cli import main
from tests.team import Team

ROOT = Path(__file__).parent.parent

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
    # The user's model must never be reached. Programs that tests start inherit these too.
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
    for name in ("E1TUI_MODEL_URL", "E1TUI_MODEL", "E1TUI_MODEL_KEY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("E1TUI_CURATOR", "tom")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    messages.speak("en")
    for name in ("E1TUI_KB", "E1TUI_STATE_DIR", "NO_COLOR", "FORCE_COLOR", "EDITOR", "VISUAL"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def sample(tmp_path):
    """The root of a scratch copy of sample_kb."""
    return Path(shutil.copytree(ROOT / "sample_kb", tmp_path / "kb"))


@pytest.fixture(scope="session")
def corpus():
    """Other people's files, which are not part of the repository."""
    folder = ROOT.parent / "shared" / "corpus"
    if not folder.is_dir():
        pytest.skip("the corpus of real inputs is not at ../shared/corpus")
    return folder


@pytest.fixture
def e1tui(capsys):
    """Runs a command in this process; gives `status`, `out`, `err` and, if asked for, `json`."""

    def run(*arguments):
        capsys.readouterr()
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        value = json.loads(out) if "--json" in arguments and out else None
        return SimpleNamespace(status=status, out=out, err=err, json=value)

    return run


@pytest.fixture
def team(tmp_path, e1tui):
    return Team(tmp_path / "team", e1tui)
