import re

from tests.team import SLOT, WARM

W, S = "2603.90011", "2603.90012"


def test_a_flag_follows_its_candidates_title(team):
    team.note("jay", WARM, SLOT)
    team.json("flag", W, "--text", "One device only")
    team.json("edit", W, "--title", "Kettle")
    assert team.json("undo")["message"].startswith("Undone: edited")
    assert team.json("flag", "--list")[0]["title"] == WARM[0]
    team.json("redo")
    team.json("flag", W, "--text", "No code")
    team.json("bundle", W, S)
    team.json("decide", W, "accept")
    assert "### Increment ① Kettle + SlotWise" in team.brief()
    team.next_day()
    headings = re.findall(r"### To verify . (.*) \(F", team.brief())
    assert headings == [f"Kettle arXiv:{W} · {text}" for text in ("One device only", "No code")]
