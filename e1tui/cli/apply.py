"""Put tonight's exported patch into the living doc, whole or not at all.

It fails if the doc or the decisions have changed since the export. With --all or --without, it
does what `e1tui review` does: it takes the waiting entries of all evenings and curators, exported
or not. What is left out stays waiting, and no brief changes.

examples:
  e1tui export && e1tui apply
  e1tui apply --without 2609.04490 F3
"""

from e1tui.cli.arguments import Argument, Options
from e1tui.cli.options import open_evening
from e1tui.cli.printing import tell, warn
from e1tui.errors import Failure
from e1tui.messages import tr
from e1tui.patch.apply import earlier_patches
from e1tui.patch.review import Review, apply_tonight

ARGUMENTS = (
    Argument("--all", "take all that is waiting"),
    Argument("--without KEY...", "the same, but for these candidates or flags", greedy=True),
    Argument("--bump", "with those: also raise the doc's version, and add to its change log"),
)


def run(options: Options) -> int:
    evening = open_evening(options, defer_hints=True)
    exported = evening.state.exported
    result: dict[str, object] = {"doc": evening.doc.path, "patch": exported and exported.patch}
    review: Review | None
    if options.all or options.without:
        review = Review(evening, options.bump)
        review.leave_named(options.without)
        review.take(len(review.waiting))
        message, warnings = review.finish(), review.obstacles
    elif options.bump:
        raise Failure(tr("--bump goes with --all or --without; for a patch, `e1tui export --bump`"))
    else:
        message, warnings, review = apply_tonight(evening)
        warnings.append(earlier_patches(evening))
    if review:
        result["taken"] = [request.key for request in review.taken]
        result["left"] = [request.key for request in review.left]
    for warning in filter(None, warnings):
        warn(warning)
    tell(message, result, options.json)
    return 0
