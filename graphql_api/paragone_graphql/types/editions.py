"""Edition and lens types."""

from datetime import datetime

import strawberry

from paragone_graphql.context import Info
from paragone_graphql.types.fields import Cost, declare_attribute, declare_resolver


@strawberry.type(description="A method of comparing paintings.")
class Lens:
    name: str = declare_attribute("The value to pass as `lens`.")
    description: str = declare_attribute("The visual properties that the lens compares.")


@Cost(20)
def resolve_has_detail_index(info: Info) -> bool:
    """Whether `paragone ingest --details` has built the index that detail searches need."""
    return info.context.collection.has_detail_index()


@strawberry.type(description="A published version of the collection. A request reads one edition.")
class Edition:
    number: int = declare_attribute("The sequence number, starting at 1.")
    created: datetime = declare_attribute("The publication time.")
    preset: str = declare_attribute("The method: default, castellano or saleh.")
    lenses: list[Lens] = declare_attribute("The lenses available for search.")
    default_lens: str = declare_attribute("The lens used when a search does not specify one.")
    copy_threshold: float = declare_attribute("Pairs closer than this are suspected copies.")
    painting_count: int = declare_attribute("The number of paintings.", "paintings")
    artist_count: int = declare_attribute("The number of artists.", "artists")
    documented_count: int = declare_attribute("The number of documented influences.", "documented")
    has_detail_index: bool = declare_resolver(resolve_has_detail_index)
    notices: list[str] = declare_attribute(
        "Warnings about missing data, with instructions to supply it."
    )
