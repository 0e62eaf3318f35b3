"""The base of every type in the stored format."""

from __future__ import annotations

from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError

from e1tui.errors import Failure
from e1tui.text.strings import one_line

OneLine = Annotated[str, AfterValidator(one_line)]


class Stored(BaseModel):
    """A part of the stored format. Its JSON leaves out the fields that have their default."""

    # Schemas are built on first use, so that they do not delay the app's first frame.
    model_config = ConfigDict(frozen=True, defer_build=True, extra="forbid")

    def changed(self, **changes: Any) -> Self:
        """A copy with those fields changed. A value that does not fit is a `Failure`."""
        fields = {name: getattr(self, name) for name in self.model_fields_set}
        try:
            return self.model_validate(fields | changes)
        except ValidationError as error:
            first = error.errors()[0]
            raise Failure(f"{first['loc'][0]}: {first['msg'].lower()}") from error
