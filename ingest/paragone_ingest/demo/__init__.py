"""Demo collections: synthetic paintings generated locally, or works from museum APIs."""
