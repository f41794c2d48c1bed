"""Settings, read from `PARAGONE_*` environment variables. docs/operations.md describes each."""

from pathlib import Path
from typing import Annotated

import platformdirs
from pydantic import AfterValidator, BeforeValidator, Field, PositiveInt, SecretStr, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from paragone.errors import InputError
from paragone.model.rights import RESTRICTED_IMAGE_SIDE

ResolvedPath = Annotated[Path, AfterValidator(lambda path: path.expanduser().resolve())]
StringList = Annotated[
    tuple[str, ...],
    NoDecode,
    BeforeValidator(lambda v: v.replace(",", " ").split() if isinstance(v, str) else v),
]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PARAGONE_", env_ignore_empty=True, frozen=True)

    home: ResolvedPath = Field(
        default_factory=lambda: platformdirs.user_data_path("paragone") / "home"
    )
    cache: ResolvedPath = Field(default_factory=lambda: platformdirs.user_cache_path("paragone"))

    neo4j_uri: str | None = None
    neo4j_user: str = "neo4j"
    neo4j_password: SecretStr | None = None
    neo4j_database: str = "neo4j"
    neo4j_heap: str | None = None
    neo4j_linger: float = 30
    maven_repository: str | None = None

    qdrant_url: str | None = None
    qdrant_api_key: SecretStr | None = None

    # Ray treats other values, such as "local", as a request to start a new cluster.
    ray_address: Annotated[str, Field(pattern=r"^(auto|[^/]+:\d+)$")] | None = None

    mirrors: StringList = ()
    private_hosts: StringList = ()
    # Sent inside a User-Agent comment, which allows printable ASCII except parentheses.
    contact: Annotated[str, Field(pattern=r"^[ -'*-~]+$")] | None = None
    wikidata_endpoint: Annotated[str, Field(pattern=r"^https?://\S+$")] = (
        "https://query.wikidata.org/sparql"
    )

    token: SecretStr | None = None
    allowed_origins: StringList = ()
    allowed_hosts: StringList = ()
    base_uri: str | None = None
    max_image_width: PositiveInt | None = None
    restricted_image_side: PositiveInt = RESTRICTED_IMAGE_SIDE

    @property
    def public_url(self) -> str:
        """The collection's base URL, used when there is no HTTP request to derive it from."""
        return (self.base_uri or "http://127.0.0.1:8000").rstrip("/")


def load_settings(home: Path | None = None) -> Settings:
    """Load settings from the environment. `home`, if given, overrides PARAGONE_HOME."""
    try:
        return Settings() if home is None else Settings(home=home)
    except ValidationError as error:
        first_error = error.errors()[0]
        variable = f"PARAGONE_{first_error['loc'][0]}".upper()
        raise InputError(f"{variable} cannot be used: {first_error['msg']}.") from None
