"""Every limit on a request. The table in docs/graphql.md is checked against this file."""

QUERY_CHARACTERS = 50_000
TOKENS = 4_000
REPEATS = 200
DEPTH = 15
PAGE_SIZE = 1_000
NETWORK_SIZE = 5_000
MAP_SIZE = 25_000
COST = 200_000
REQUEST_BYTES = 1_000_000
UPLOAD_BYTES = 50_000_000
SECONDS = 30
