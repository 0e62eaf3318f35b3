"""Whatever the curator does, the exported brief agrees with itself and with the knowledge base."""

import shutil
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from e1tui.brief.export import draft, export
from e1tui.brief.render import TEMPLATES
from e1tui.check import check_brief
from e1tui.patch.apply import apply
from tests.check.evenings import MISLEADING, open_evening, play
from tests.conftest import ROOT

LMCACHE = "2510.09665"
MISTYPED_IN_A_NOTE = "2609.90471"


def errors(evening, template="standard"):
    brief = draft(evening, template=template)
    findings = check_brief(brief.markdown, f"inbox/tom/{brief.name}", evening.kb)
    return [finding for finding in findings if finding.severity == "error"]


@settings(max_examples=6)
@given(
    seed=st.integers(),
    topic=st.sampled_from(["inference", "agents"]),
    language=st.sampled_from(["zh", "en"]),
    templates=st.permutations(TEMPLATES),
)
def test_nothing_derived_is_wrong_after_any_actions(
    tmp_path_factory, seed, topic, language, templates
):
    root = shutil.copytree(ROOT / "sample_kb", tmp_path_factory.mktemp("evening") / "kb")
    evening, random = open_evening(root, topic, language), Random(seed)
    for template in templates:
        play(evening, random, random.randint(0, 40), MISLEADING)
        found = errors(evening, template)
        assert [each for each in found if MISTYPED_IN_A_NOTE not in each.message] == []
        export(evening)
        apply(evening)
        evening.refresh()


@pytest.mark.parametrize("language", ["zh", "en"])
@pytest.mark.parametrize("template", TEMPLATES)
def test_no_title_makes_what_is_derived_look_wrong(sample, template, language):
    evening = open_evening(sample, language=language)
    for at in range(0, len(MISLEADING), 3):
        title = f"Moss{at} " + " ".join(MISLEADING[at : at + 3])
        key = evening.add(f"2601.{10000 + 37 * at}", title).key
        evening.decide([key], "accept")
        evening.shape(key, points=MISLEADING[at : at + 3])
        evening.flag(key, title, priority="P0")
    assert errors(evening, template) == []


def test_faults_in_quoted_and_typed_text_are_still_reported(sample):
    evening = open_evening(sample)
    capped = next(row.key for row in evening.rows if "A2A" in row.candidate.title)
    evening.decide([LMCACHE, MISTYPED_IN_A_NOTE, capped], "accept")
    evening.shape(LMCACHE, points=("3 件 arXiv（arXiv:2601.00011 + arXiv:2601.00222）",))
    evening.shape(capped, credibility=5)
    evening.flag(None, "草案（2026-07 · 有效期至 2026-01-05）")
    evening.remark("今晚 9 条主增量")
    found = errors(evening)
    assert {each.rule for each in found} == {"count", "dates", "id-typo", "rating-cap"}
    assert sum(each.rule == "count" for each in found) == 2


@pytest.mark.parametrize("language", ["zh", "en"])
def test_an_increment_that_has_only_a_doi(sample, language):
    evening = open_evening(sample, language=language)
    evening.decide([evening.add("10.1145/3600006.3613165", "Moss").key], "accept")
    assert errors(evening) == []


def test_companion_papers_with_neighbouring_ids_are_no_typo(sample):
    evening, title = open_evening(sample), "Scaling Laws for Paged Caches"
    rows = [evening.add("2601.10001", title), evening.add("2601.10002", f"{title} II")]
    evening.decide([row.key for row in rows], "accept")
    assert errors(evening) == []
