"""The apps that screen.py compares with: an empty one, or with a file of texts, a stock one."""

import sys

from textual.app import App
from textual.widgets import Static


class Empty(App):
    def compose(self):
        yield Static("0 left")


def stock(path):
    import json

    from textual.content import Content
    from textual.widgets import OptionList

    with open(path, encoding="utf-8") as file:
        titles, details = json.load(file)

    class Stock(App):
        CSS = """
        Screen { layout: horizontal }
        OptionList { width: 2fr; height: 100% }
        Static { width: 3fr }
        """
        BINDINGS = (("j", "move"), ("k", "back"), ("a", "decide"))

        def compose(self):
            yield OptionList(*map(Content, titles))
            yield Static("0 left", markup=False)

        def on_option_list_option_highlighted(self, event):
            self.query_one(Static).update(details[event.option_index] + "\n0 left")

        def action_move(self):
            self.query_one(OptionList).action_cursor_down()

        def action_back(self):
            self.query_one(OptionList).action_cursor_up()

        def action_decide(self):
            options = self.query_one(OptionList)
            at = options.highlighted
            options.replace_option_prompt_at_index(at, Content(f"✓ {titles[at]}"))
            self.action_move()

    return Stock()


if __name__ == "__main__":
    (stock(sys.argv[1]) if sys.argv[1:] else Empty()).run()
