import json

import pytest

from tests.team import item

KEY = "2603.90011"
DOC = """# serving

## Caching

- **PagedKV**: pages for the KV cache
- **Mooncake**: a KV cache pool across nodes
- **ShadowKV**: offloads the KV cache to the host
- **Thrift**: evicts the KV cache by age
- **Blend**: reuses the KV cache of chunks

## Energy
"""


@pytest.mark.parametrize(
    ("title", "point", "section", "expected"),
    [
        ("Wren: a Pool Across Nodes", "It is quick.", "Caching", ["Mooncake"]),
        ("Wren: Offloading to a Host", "It evicts by age.", "Caching", ["ShadowKV", "Thrift"]),
        # A word that every entry has tells nothing, and no entry stands in.
        ("Wren: a Cache", "It is quick.", "Caching", []),
        ("Wren: a Pool Across Nodes", "It is quick.", "Energy", []),
    ],
)
def test_the_pane_and_the_brief_name_the_same_entries(team, title, point, section, expected):
    team.doc.write_text(DOC)
    team.note("jay", item(title, KEY, point))
    team.json("decide", KEY, "accept", "--section", section)
    for _ in ("before the patch is in", "and after"):
        evening = team.evening()
        nearest = evening.nearest_entries(evening.increments[0])
        assert [entry.title for entry in nearest] == expected
        [facts] = json.loads(team.brief("--format", "json"))["increments"]
        assert [entry["title"] for entry in facts["neighbours"]] == expected
        if not evening.increments[0].is_in_doc:
            team.ship()
