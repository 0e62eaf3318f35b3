"""The themes, and the Rich style that each colour name (`good`, `muted`) has in a theme."""

from __future__ import annotations

from rich.style import Style
from textual.color import Color
from textual.theme import BUILTIN_THEMES, Theme

from e1tui.widgets.lines import CARET, HIGHLIGHT


def _theme(name: str, colours: str) -> Theme:
    ground, text, muted, edge, cursor, blue, purple, cyan, green, yellow, red = colours.split()
    return Theme(
        name,
        primary=blue,
        secondary=purple,
        accent=cyan,
        success=green,
        warning=yellow,
        error=red,
        foreground=text,
        background=ground,
        surface=ground,
        panel=cursor,
        dark=name == "dark",
        variables={"muted": muted, "edge": edge, "cursor": cursor},
    )


# Each colour is one of xterm's 256, since SSH and tmux often pass on no others.
THEMES = {
    "dark": _theme(
        "dark",
        "#1c1c1c #d0d0d0 #8a8a8a #4e4e4e #3a3a3a #87afd7 #af87d7 #5fafaf #87d787 #d7af5f #ff8787",
    ),
    "light": _theme(
        "light",
        "#ffffff #303030 #6c6c6c #bcbcbc #e4e4e4 #005faf #875faf #008787 #008700 #af5f00 #d70000",
    ),
    "terminal": BUILTIN_THEMES["ansi-dark"],
    **{name: theme for name, theme in BUILTIN_THEMES.items() if not theme.ansi},
}

# name: (the theme's hue, attributes with true colours, attributes without)
_COLOURS = {
    "": ("text", "", ""),
    "strong": ("text", "bold", "bold"),
    "muted": ("muted", "", "dim"),
    "edge": ("edge", "", "dim"),
    "accent": ("blue", "", ""),
    "key": ("blue", "bold", "bold"),
    "chip": ("blue", "bold reverse", "bold reverse"),
    CARET: ("blue", "bold reverse", "bold reverse"),
    "section": ("cyan", "", ""),
    "aside": ("purple", "", ""),
    "good": ("green", "", ""),
    "warn": ("yellow", "", ""),
    "bad": ("red", "", "bold"),
    "alarm": ("red", "bold reverse", "bold reverse"),
}
_ANSI = {"purple": "magenta", "text": "default", "muted": "default", "edge": "default"}


def variables_of(theme: Theme) -> dict[str, str]:
    """The variables that we need and Textual's own themes lack: `muted`, `edge` and `cursor`."""
    if theme.ansi:
        return dict.fromkeys(("muted", "edge", "cursor"), "ansi_default")
    ground, text = _ground_and_text(theme)
    blends = {"muted": 0.62, "edge": 0.27, "cursor": 0.14}
    return {
        name: theme.variables.get(name) or ground.blend(text, amount).hex6
        for name, amount in blends.items()
    }


def _ground_and_text(theme: Theme) -> tuple[Color, Color]:
    ground = Color.parse(theme.background or ("#121212" if theme.dark else "#efefef"))
    return ground, Color.parse(theme.foreground) if theme.foreground else ground.inverse


def styles_of(theme: Theme, coloured: bool) -> dict[str, Style]:
    """The style of each colour name, also on the cursor's row."""
    styles = {}
    if theme.ansi or not coloured:
        for colour, (hue, _, plain) in _COLOURS.items():
            tint = Style(color=_ANSI.get(hue, hue)) if coloured else Style()
            styles[colour] = tint + Style.parse(plain)
            styles[HIGHLIGHT + colour] = Style(reverse=True)
        return styles
    ground, text = _ground_and_text(theme)
    named = {
        "text": text.hex6,
        "blue": theme.primary,
        "purple": theme.secondary,
        "cyan": theme.accent,
        "green": theme.success,
        "yellow": theme.warning,
        "red": theme.error,
        **variables_of(theme),
    }
    hues = {name: Color.parse(code or theme.primary).rich_color for name, code in named.items()}
    for colour, (hue, extra, _) in _COLOURS.items():
        styles[colour] = Style.from_color(hues[hue], ground.rich_color) + Style.parse(extra)
        styles[HIGHLIGHT + colour] = styles[colour] + Style(bgcolor=hues["cursor"])
    return styles
