"""Stream JSON files of any size: a single value, an array of records, or JSON Lines."""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

from paragone.errors import InputError, LimitError
from paragone_ingest.sources.catalogs.location import DocumentLocation

CHUNK_SIZE = 2**20
MAX_VALUE_SIZE = 128 * 2**20
SEPARATOR_PATTERN = re.compile(r"[\s,]*")
SURROGATE_PATTERN = re.compile(r"\\u[dD][89a-fA-F]")


def read_json_values(location: DocumentLocation) -> Iterator[Any]:
    try:
        with location.path.open(encoding=json.detect_encoding(location.head)) as file:
            yield from stream_values(file, location)
    except RecursionError:
        raise LimitError(f"{location} is nested too deeply to be a catalog.") from None
    except ValueError as error:
        raise InputError(f"{location} is not valid JSON in UTF-8: {error}.") from None


def stream_values(file: TextIO, location: DocumentLocation) -> Iterator[Any]:
    """Yield top-level values or array items. Avoids ijson, whose memory is quadratic in depth."""
    is_list, decoder = location.first_byte == b"[", json.JSONDecoder(strict=False)
    text, line_offset = file.read(CHUNK_SIZE), 0
    start = text.index("[") + 1 if is_list else 0
    while True:
        start = separator.end() if (separator := SEPARATOR_PATTERN.match(text, start)) else start
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            if len(text) - start >= MAX_VALUE_SIZE:
                raise LimitError(
                    f"{location} is invalid near line {line_offset + error.lineno}, or has a value "
                    f"over {MAX_VALUE_SIZE >> 20} MB. Save its records as a list, "
                    "or one on each line."
                ) from None
            if chunk := file.read(max(CHUNK_SIZE, len(text) - start)):
                line_offset += text.count("\n", 0, start)
                text, start = text[start:] + chunk, 0
            elif text[start:].strip() == "]" * is_list:
                return
            else:
                raise ValueError(f"{error.msg}, line {line_offset + error.lineno}") from None
        else:
            # A lone surrogate is valid JSON, but cannot be encoded as UTF-8.
            if SURROGATE_PATTERN.search(text, start, end):
                value = json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
            start = end
            yield value
