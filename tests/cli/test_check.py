import pytest

from tests.check.subjects import OWN

SOUND = OWN["english"]
MISCOUNTED = SOUND.replace("Increments (3)", "Increments (4)")


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, text, encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding)
        return name

    return write


def test_a_sound_brief_is_passed_in_silence(e1tui, write):
    result = e1tui("check", write("b.md", SOUND))
    assert (result.status, result.out, result.err) == (0, "", "")


def test_an_error_is_one_line_and_exit_1(e1tui, write):
    result = e1tui("check", write("a.md", SOUND), write("b.md", MISCOUNTED))
    assert result.status == 1
    assert result.out == "b.md:17: error count: says 4, but the brief has 3 increments\n"


def test_json_and_a_warning_alone_is_exit_0(e1tui, write):
    result = e1tui("check", write("b.md", SOUND.replace("2026-03-20", "2026-03-02")), "--json")
    assert result.status == 0
    assert result.json == [
        {
            "path": "b.md",
            "rule": "dates",
            "severity": "warning",
            "lines": [49, 52],
            "message": "the deadline 2026-03-02 has passed, and the flag does not say so",
        }
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_other_encodings_and_line_ends(e1tui, write, encoding):
    name = write("b.md", MISCOUNTED.replace("\n", "\r\n"), encoding)
    assert e1tui("check", name).out.startswith("b.md:17: error count")


def test_a_file_that_is_no_brief_is_said_to_be_none_and_the_rest_are_checked(e1tui, write):
    result = e1tui("check", write("n.md", "# Notes\n"), "gone.md", write("b.md", MISCOUNTED))
    assert result.status == 2
    assert "n.md is not an E1 brief" in result.err
    assert "cannot read gone.md" in result.err
    assert "b.md:17" in result.out


@pytest.mark.parametrize(
    ("heading", "status"),
    [
        ("## 2. Increments (4) <!-- e1tui: off count -->", 0),
        ("## 2. Increments (4) <!-- e1tui: off -->", 0),
        ("<!-- e1tui: off dates, count -->\n## 2. Increments (4)", 0),
        ("## 2. Increments (4) <!-- e1tui: off dates -->", 1),
        ("<!-- e1tui: off count -->\nText.\n\n## 2. Increments (4)", 1),
        ("## 2. Increments (4) <!-- e1tui: off cuont -->", 2),
    ],
)
def test_a_comment_switches_rules_off_for_one_line(e1tui, write, heading, status):
    text = SOUND.replace("## 2. Increments (3)", heading)
    assert e1tui("check", write("b.md", text)).status == status


def test_settings_found_upward_switch_a_rule_off(e1tui, write, tmp_path, monkeypatch):
    write("e1tui.toml", '[check]\noff = ["count"]\n')
    brief = tmp_path / write("b.md", MISCOUNTED)
    (tmp_path / "inbox").mkdir()
    monkeypatch.chdir(tmp_path / "inbox")
    assert e1tui("check", brief).status == 0
    monkeypatch.chdir(tmp_path.parent)
    assert e1tui("check", brief).status == 0


def test_an_unknown_rule_in_settings_is_named_with_the_choices(e1tui, write):
    write("e1tui.toml", '[check]\noff = ["cuont"]\n')
    result = e1tui("check", write("b.md", SOUND))
    assert result.status == 2
    assert "check.off: unknown rule 'cuont'; the choices are count, " in result.err


def test_a_teams_own_words_are_read(e1tui, write):
    write("e1tui.toml", '[words]\nbrief_increment = ["Finding"]\n')
    text = SOUND.replace("### Increment", "### Finding").replace("**: 3 (", "**: 4 (")
    assert "the brief has 3 increments" in e1tui("check", write("b.md", text)).out


def test_with_kb_paths_are_from_the_root_and_nothing_is_written(e1tui, sample):
    brief = "inbox/tom/2026-09-15-inference-e1prep.md"
    before = sorted(sample.rglob("*"))
    assert e1tui("check", sample / brief, "--json").json == []
    result = e1tui("check", "--kb", sample, sample / brief, "--json")
    found = {(each["path"], each["severity"], each["rule"]) for each in result.json}
    assert found == {(brief, "warning", "doc-status")}
    assert sorted(sample.rglob("*")) == before
