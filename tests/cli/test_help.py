import shlex

import pytest

from ambigqa_evidence.cli.app import COMMAND_GROUPS

COMMANDS = [command for commands in COMMAND_GROUPS.values() for command in commands]


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.__name__)
def test_help_has_an_example_of_its_own_options_and_bare_flags(command, cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    shown = cli(command.__name__, "--help").out
    example = command.__doc__.partition(f"Example: ambigqa-evidence {command.__name__}")
    assert example[1] and "<bool>" not in shown
    options = shown.partition("─ Options")[2]
    assert [word for word in shlex.split(example[2]) if word.startswith("--") and word not in options] == []
