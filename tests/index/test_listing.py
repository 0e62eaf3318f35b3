import random
import shutil

import pytest

from e1tui.index.database import CacheFile
from e1tui.index.index import Index
from e1tui.kb.layout import KnowledgeBase
from tests.index.small_kb import DATE, SINCE, make, note, write


@pytest.mark.parametrize("seed", range(3))
def test_after_any_changes_a_window_is_that_of_a_new_index(tmp_path, seed):
    pick, root = random.Random(seed), make(tmp_path / "kb")
    kb = KnowledgeBase.open(str(root))
    for step in range(15):
        folder = pick.choice(["jay", "jay/deep", "新人"])
        name = f"inbox/{folder}/2026-09-{pick.choice(['01', '16'])}-{pick.randrange(2)}"
        name += pick.choice([".md", ".md", ".pdf"])
        notes = sorted(root.glob("inbox/**/*.md"))
        match pick.randrange(5) if notes else 0:
            case 0 | 1:
                write(root, name, note((f"2609.2{step:04}", f"Paper{step}: New")))
            case 2:
                pick.choice(notes).unlink()
            case 3:
                (root / name).parent.mkdir(parents=True, exist_ok=True)
                pick.choice(notes).replace(root / name)
            case 4:
                shutil.rmtree(root / "inbox" / folder, ignore_errors=True)
        kept, new = (index.window(DATE, SINCE) for index in (Index(kb), Index(kb, CacheFile(None))))
        assert kept == new
