import pytest

from e1tui.check import check_brief
from tests.check.forms import as_markdown, unfolded
from tests.check.subjects import ERRORS, REAL, edited, mended, real

WARNINGS = {
    "A": [
        ("known-figure", {59, 104}),
        ("independence", {76}),
        ("status", {87, 206}),
        ("independence", {90}),
        ("status", {99, 101}),
    ],
    "B": [
        ("status", {56, 81, 151}),
        ("independence", {75, 77, 87}),
        ("independence", {89}),
        ("independence", {117}),
    ],
}


def found(text, severity):
    findings = check_brief(text, "brief")
    return [(each.rule, set(each.lines)) for each in findings if each.severity == severity]


@pytest.mark.parametrize("form", [str, as_markdown])
@pytest.mark.parametrize("name", REAL)
def test_the_findings_are_the_known_faults_and_no_others(corpus, name, form):
    text = form(real(corpus, name))
    errors = [(rule, lines) for brief, rule, lines, _ in ERRORS if brief == name]
    assert sorted(found(text, "error"), key=str) == sorted(errors, key=str)
    assert found(text, "warning") == WARNINGS[name]


def test_lists_that_are_unfolded_again_give_the_same_findings(corpus):
    text = real(corpus, "B")
    before, after = (check_brief(each, "brief") for each in (text, as_markdown(unfolded(text))))
    assert sorted(each.rule for each in after) == sorted(each.rule for each in before)


@pytest.mark.parametrize(("name", "rule", "lines", "edits"), ERRORS)
def test_mending_a_fault_removes_its_finding(corpus, name, rule, lines, edits):
    left = found(edited(real(corpus, name), edits), "error")
    assert not [each for each in left if each[0] == rule and each[1] & lines]


@pytest.mark.parametrize("name", REAL)
def test_mending_them_all_leaves_no_error(corpus, name):
    assert found(mended(corpus, name), "error") == []
