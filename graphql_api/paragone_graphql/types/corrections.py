"""The check of a correction before it is stored."""

import strawberry
from strawberry import ID

from paragone.queries import correction_warnings
from paragone_graphql.context import Info
from paragone_graphql.types.fields import Cost, declare_attribute


@strawberry.type(description="A probable mistake in a correction.")
class CorrectionWarning:
    field: str = declare_attribute('Either "maker" or "date".')
    message: str = declare_attribute("The cause, for the reviewer.")
    replacements: list[str] = declare_attribute("Values that may have been meant, best first.")


@Cost(10_000)
def resolve_correction_warnings(
    info: Info, painting: ID, maker: str | None = None, date: str | None = None
) -> list[correction_warnings.CorrectionWarning]:
    """Check the arguments of `correctPainting` against existing artists. Requires a token."""
    info.context.require_user()
    return info.context.collection.check_correction(painting, maker=maker, date=date)
