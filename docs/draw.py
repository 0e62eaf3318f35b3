"""Makes the manual's pictures and recordings, by following its pages. Run it with `make pictures`.

Each character is placed in its own cell, so Chinese lines up in any font, and nothing is fetched.
"""

import re
import tempfile
import time
from html import escape
from itertools import groupby
from pathlib import Path

from tests.manual.reader import ROOT, SIZE, Reader

PAGES = ["docs/morning.md", "README.zh.md"]  # the morning follows the first evening first
RECORDINGS = {"first-evening.md": "evening.svg", "README.zh.md": "evening.zh.svg"}
SECONDS_A_FRAME = 2.2
CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 20, 12
FONTS = "Menlo,'DejaVu Sans Mono',Consolas,'Noto Sans Mono CJK SC','PingFang SC',monospace"
# Commands use the terminal's own colours, which pyte gives by these names.
NAMED = {"red": "ff8787", "green": "87d787", "brown": "d7af5f", "blue": "87afd7", "cyan": "5fafaf"}
# Frames are drawn, since a font's own leave gaps between the lines. Each starts at a cell's middle.
FRAMES = {
    "─": "m-4.5 0h9",
    "│": "m0-10v20",
    "╭": "m0 10v-5.5q0-4.5 4.5-4.5",
    "╮": "m0 10v-5.5q0-4.5-4.5-4.5",
    "╰": "m0-10v5.5q0 4.5 4.5 4.5",
    "╯": "m0-10v5.5q0 4.5-4.5 4.5",
}


def colours(cell):
    """A cell's colour and ground."""
    named = ((cell.fg, "#d0d0d0"), (cell.bg, "#1c1c1c"))
    pair = [usual if name == "default" else f"#{NAMED.get(name, name)}" for name, usual in named]
    return pair[::-1] if cell.reverse else pair


def drawn_row(row, ground):
    boxes, texts, frames = [], [], {}
    cells = [(x, row[x]) for x in range(SIZE[0])]
    for (colour, fill, bold), group in groupby(cells, lambda c: (*colours(c[1]), c[1].bold)):
        run = list(group)
        if fill != ground:
            extent = f'width="{len(run) * CELL_WIDTH}" height="{CELL_HEIGHT}"'
            boxes.append(f'<rect x="{run[0][0] * CELL_WIDTH}" {extent} fill="{fill}"/>')
        middles, letters = [], ""
        for x, cell in run:
            is_wide = row[x + 1].data == ""
            middle = f"{(x + (1 if is_wide else 0.5)) * CELL_WIDTH:g}"
            if cell.data == "─" == row[x - 1].data and x > run[0][0]:
                frames[colour].append(f"h{CELL_WIDTH}")
            elif cell.data in FRAMES:
                frames.setdefault(colour, []).append(f"M{middle} 10{FRAMES[cell.data]}")
            elif cell.data.strip():
                middles += [middle] * len(cell.data)
                letters += escape(cell.data)
        if letters:
            style = f'fill="{colour}"' + ' font-weight="bold"' * bold
            texts.append(f'<text x="{" ".join(middles)}" y="15" {style}>{letters}</text>')
    paths = [
        f'<path d="{"".join(d)}" stroke="{colour}" fill="none"/>' for colour, d in frames.items()
    ]
    return "".join([*boxes, *paths, *texts])


def svg(body, rows, ground):
    width, height = SIZE[0] * CELL_WIDTH, rows * CELL_HEIGHT
    outer = f'width="{width + 2 * MARGIN}" height="{height + 2 * MARGIN}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {outer} '
        f'viewBox="0 0 {width + 2 * MARGIN} {height + 2 * MARGIN}" '
        f'font-family="{FONTS}" font-size="15" text-anchor="middle">\n'
        f'<rect {outer} rx="10" fill="{ground}"/>\n'
        f'<svg x="{MARGIN}" y="{MARGIN}" width="{width}" height="{height}">\n{body}\n</svg></svg>\n'
    )


def picture(rows, ground):
    placed = (
        f'<g transform="translate(0 {y * CELL_HEIGHT})">{row}</g>' for y, row in enumerate(rows)
    )
    return svg("\n".join(placed), len(rows), ground)


def recording(frames, ground):
    """The frames lie side by side, and CSS moves them past the window: GitHub plays no script."""
    width, height = SIZE[0] * CELL_WIDTH, SIZE[1] * CELL_HEIGHT
    numbers, strip = {}, []
    for place, (rows, keys, purpose) in enumerate(frames):
        uses = "".join(
            f'<use href="#r{numbers.setdefault(row, len(numbers))}" y="{y * CELL_HEIGHT}"/>'
            for y, row in enumerate(rows)
        )
        caption = (
            f'<text x="{CELL_WIDTH}" y="{height + 30}" text-anchor="start" fill="#d0d0d0">'
            f'<tspan fill="#ffd75f" font-weight="bold">{escape(keys)}</tspan>'
            f'<tspan dx="{2 * CELL_WIDTH}">{escape(purpose)}</tspan></text>'
            f'<rect y="{height + 6}" width="{width * (place + 1) // len(frames)}" height="2" '
            'fill="#ffd75f"/>'
        )
        strip.append(f'<g transform="translate({place * width})">{uses}{caption}</g>')
    style = (
        f"@keyframes play{{to{{transform:translateX(-{len(frames) * width}px)}}}}"
        f"#strip{{animation:play {len(frames) * SECONDS_A_FRAME:g}s steps({len(frames)}) infinite}}"
        "@media(prefers-reduced-motion){#strip{animation:none}}"
    )
    rows = (f'<g id="r{number}">{row}</g>' for row, number in numbers.items())
    parts = [f"<style>{style}</style><defs>", *rows, '</defs><g id="strip">', *strip, "</g>"]
    return svg("\n".join(parts), SIZE[1] + 2, ground)


class Photographer(Reader):
    """A reader who draws each picture that a page shows, and keeps a frame of each step."""

    def __init__(self, home):
        super().__init__(home)
        self.frames, self.ground = [], None

    def follow(self, page):
        super().follow(page)
        if name := RECORDINGS.get(page.name):
            film = recording(self.frames, self.ground)
            (ROOT / "docs/pictures" / name).write_text(film, "utf-8")

    def press(self, keys, purpose):
        before = self.terminal.text
        super().press(keys, purpose)
        self.terminal.until(lambda: self.terminal.text != before, f"a sign of {keys}")
        rows = self._rows()
        if self.terminal.is_running:
            self.frames.append((rows, " ".join(keys), re.split(r"[.:,。：，]", purpose)[0]))

    def look(self, path):
        rows = self._rows()
        path.write_text(picture(rows, self.ground), "utf-8")
        if not self.frames:
            self.frames.append((rows, "e1tui", ""))

    def _rows(self):
        """The screen, once it has stood still for two seconds."""
        terminal, before = self.terminal, None
        while terminal.text != before:
            before, end = terminal.text, time.monotonic() + 2
            while time.monotonic() < end:
                terminal.read()
        if terminal.is_running:
            self.ground = colours(terminal.screen.buffer[0][0])[1]
        used = range(len(before.rstrip().splitlines()))
        return [drawn_row(terminal.screen.buffer[y], self.ground) for y in used]


if __name__ == "__main__":
    for page in PAGES:
        with tempfile.TemporaryDirectory() as home:
            Photographer(Path(home)).follow(ROOT / page)
