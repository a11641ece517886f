"""project.yml's scripts, as weasel fills them in and splits them on each platform."""

import functools
import shutil
from importlib import import_module

import pytest
from weasel.util import commands, load_project_config

from spacy_sadp import steps

from .tiny import ROOT

# The variables that name a file or a folder.
PLACES = (
    *("train", "dev", "test", "start", "output", "weights", "data", "results", "configs"),
    *("text", "teacher", "taught", "enhancer", "enhancers", "peers", "vectors", "gold", "first", "second"),
)


def calls(folder, monkeypatch, place, *, windows):
    """What each of the package's steps is called with."""
    found = []

    def run_step(functions, argv, *message):
        def recorder(function):
            return functools.wraps(function)(lambda **options: found.append(options))

        steps.run_step({name: recorder(function) for name, function in functions.items()}, argv, *message)

    monkeypatch.setattr(commands, "is_windows", windows)
    shutil.copy(ROOT / "project.yml", folder)
    project = load_project_config(folder, overrides={f"vars.{name}": place for name in PLACES})
    for script in (script for command in project["commands"] for script in command["script"]):
        _, _, module, *arguments = commands.split_command(script)
        if module.startswith("spacy_sadp."):
            monkeypatch.setattr(main := import_module(f"{module}.__main__"), "run_step", run_step)
            main.main(arguments)
        else:
            assert "parse_args(unquoted())" in (ROOT / f"{module.replace('.', '/')}.py").read_text("utf-8")
    return [{name: str(value) for name, value in options.items()} for options in found]


@pytest.mark.parametrize("place", ["C:/Users/Zoë O'Neil/new data", "plain"])
def test_steps_get_the_same_values_on_windows(tmp_path, monkeypatch, place):
    windows, others = (calls(tmp_path, monkeypatch, place, windows=windows) for windows in (True, False))
    assert windows == others
    (fit,) = (options for options in windows if "encoder_rate" in options and "adapter" in options)
    assert (fit["train"], fit["output"], fit["encoder"], fit["lang"]) == (place, place, "", "en")


def test_a_backslash_that_weasel_garbles_is_refused(tmp_path, monkeypatch, capsys):
    with pytest.raises(SystemExit):
        calls(tmp_path, monkeypatch, r"data\train", windows=True)
    assert "forward slashes" in capsys.readouterr().err


def test_every_dep_and_output_is_a_path_of_its_own(tmp_path):
    shutil.copy(ROOT / "project.yml", tmp_path)
    written, filled = (
        load_project_config(tmp_path, interpolate)["commands"] for interpolate in (False, True)
    )
    for kind in ("deps", "outputs"):
        assert [len(step.get(kind, ())) for step in filled] == [len(step.get(kind, ())) for step in written]


def test_ewt_fills_in_only_beside_its_own_train(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "assets").mkdir()
    (tmp_path / "assets/en_ewt-ud-dev.conllu").touch()
    assert list(steps.splits("mine.conllu", test="test.conllu")) == ["train", "test"]
    assert steps.splits("") == steps.splits("assets/en_ewt-ud-train.conllu")
    assert [path.name for path in steps.splits("").values()] == [
        "en_ewt-ud-train.conllu",
        "en_ewt-ud-dev.conllu",
    ]
