"""The table of keys, the settings that change it, and the page that tells of it."""

from pathlib import Path

import pytest

from e1tui.app.actions.program import filter_words
from e1tui.app.keymap import Keymap
from e1tui.app.keys import GROUPS
from e1tui.errors import Failure
from e1tui.widgets.colours import THEMES
from e1tui.widgets.marks import LEGEND

PAGE = Path(__file__).parents[2] / "docs" / "keys.md"


def table(title, actions):
    rows = (
        f"| {' '.join(f'`{key}`' for key in each.keys.split())} | {each.help} | `{each.name}` |\n"
        for each in actions
    )
    return f"### {title}\n\n| key | action | name |\n|---|---|---|\n{''.join(rows)}\n"


def test_the_docs_have_the_table():
    page = PAGE.read_text(encoding="utf-8")
    assert "".join(table(*group) for group in GROUPS.items()) in page
    assert all(f"| `{term}` | {meaning} |" in page for term, meaning in (*LEGEND, *filter_words()))


def test_no_key_or_name_stands_twice():
    actions = [action for group in GROUPS.values() for action in group]
    keys = [key for action in actions for key in action.keys.split()]
    assert len(set(keys)) == len(keys)
    assert len({action.name for action in actions}) == len(actions)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"acept": "y"}, "unknown name 'acept'; the choices are accept, adjacent"),
        ({"accept": "ctl+a"}, "keys.accept: unknown key 'ctl\\+a'; the choices are"),
        ({"accept": "y", "skip": "y"}, "'y' is both accept and skip"),
    ],
)
def test_a_wrong_key_setting_is_named(given, message):
    with pytest.raises(Failure, match=message):
        Keymap(GROUPS, given)


async def test_a_key_from_the_settings_replaces_the_usual_one_everywhere(open_app, configure):
    configure('[keys]\naccept = "y, f2"')
    async with open_app() as me:
        await me.send("ay\x1bOQ")
        assert list(me.verdicts.values()) == ["accept", "accept"]
        assert me.text("footer").startswith("y accept")
        await me.send("?")
        assert "y f2" in me.text("sheet")


async def test_a_wrong_theme_is_named_with_the_choices(open_app, configure):
    configure('[app]\ntheme = "drak"')
    with pytest.raises(Failure, match=r"app\.theme: .*'drak'.*dark, light, terminal"):
        async with open_app():
            pass


@pytest.mark.parametrize("name", ["light", "terminal", "nord"])
async def test_the_theme_comes_from_the_settings(open_app, configure, name):
    configure(f'[app]\ntheme = "{name}"')
    async with open_app() as me:
        assert me.app.current_theme is THEMES[name]
        await me.send("t")
        assert me.app.current_theme.dark is not THEMES[name].dark


@pytest.mark.parametrize(
    ("key", "sent"), [(",", ","), ("+", "+"), ("\\\\", "\\"), ("tab", "\t"), ("ctrl+q", "\x11")]
)
async def test_any_key_can_be_given_to_an_action(open_app, configure, key, sent):
    configure(f'[keys]\naccept = "{key}"')
    async with open_app() as me:
        await me.send(sent)
        assert list(me.verdicts.values()) == ["accept"]
