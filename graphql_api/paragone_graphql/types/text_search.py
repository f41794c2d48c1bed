"""How the text of a painting search was matched."""

import strawberry

from paragone.queries.paintings import Listing
from paragone.text_search import ranking
from paragone_graphql.context import Info
from paragone_graphql.types.fields import Cost, declare_attribute
from paragone_graphql.types.relay import ConnectionSource


@strawberry.type(description="How a search text was matched, whatever the filter.")
class TextInterpretation:
    did_you_mean: str | None = declare_attribute(
        "The spelling that the results match, in lower case; null if no word was corrected."
    )
    has_whole_word_match: bool = declare_attribute(
        "Whether some painting has every word whole. If not, the matches may be accidental, and "
        "`searchByText` may answer better."
    )


@Cost()
def resolve_interpretation(root: ConnectionSource, info: Info) -> ranking.TextInterpretation | None:
    """How `text` was matched; null without one."""
    text = root.request.text if isinstance(root.request, Listing) else None
    return info.context.collection.interpret_text(text) if text else None
