import pytest

TITLE = "TideBatch: Deadline-Aware Continuous Batching"


@pytest.mark.parametrize("against", ["a note", "the doc"])
@pytest.mark.parametrize(
    ("title", "identifier", "is_typo"),
    [
        (TITLE, "2609.90418", True),
        (TITLE, "2609.90471", True),
        (TITLE, "2509.90417", True),
        (TITLE.upper(), "2609.90418", True),
        ("TideBatch", "2609.90418", True),
        ("TideBatch：看截止时间的批处理", "2609.90418", True),
        (f"{TITLE} II", "2609.90418", False),
        (TITLE, "2609.90528", False),
        ("Last Translation Benchmark", "2609.90418", False),
        ("TideBatch-2: Deadline-Aware Continuous Batching", "2609.90418", False),
        ("TideBatch: The Companion Benchmark", "2609.90418", False),
    ],
)
def test_a_title_under_a_near_id(night, note, title, identifier, is_typo, against):
    mine = ("jay", note(title, f"arXiv:{identifier}"))
    if against == "a note":
        found = night("", mine, ("tom", note(TITLE, "arXiv:2609.90417")))
    else:
        found = night(f"- [{TITLE}](https://arxiv.org/abs/2609.90417)", mine)
    assert found.kinds == ["id-typo"] * is_typo * len(found.candidates)


def test_a_card_says_which_id_is_right(night, note):
    notes = [("jay", note(TITLE, "arXiv:2609.90471")), ("tom", note(TITLE, "arXiv:2609.90417"))]
    wrong, right = night("", *notes, cards=[("2609.90417", TITLE)]).each
    assert not right
    assert [(passage.line, passage.text) for passage in wrong[0].passages] == [
        (5, f"arXiv:2609.90471 {TITLE}"),
        (5, f"arXiv:2609.90417 {TITLE}"),
    ]


def test_two_papers_in_one_item_share_a_title_and_are_no_typo(night, note):
    both = note("Two companion papers", "arXiv:2609.90417 + arXiv:2609.90418")
    assert night("", ("jay", both)).kinds == []
