"""Render a workbook cell as its number format shows it. openpyxl returns only the stored value."""

import re
from datetime import datetime, time
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache

_TOKEN_PATTERN = re.compile(r'"[^"]*"|\\.|[_*].|\[[^\]]*\]|.')
_DIGIT_PLACEHOLDERS = ("0", "#", "?")


def format_cell(value: object, number_format: str | None) -> str:
    """Return the text of a cell. Dates are ISO, since a two-digit year would be ambiguous."""
    if isinstance(value, datetime):
        if re.fullmatch(r"y+(?:;@)?", number_format or "", re.IGNORECASE):
            return str(value.year)
        return str(value.date() if value.time() == time() else value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    if 0 <= value < 1e15 and (tokens := _tokenize_format(number_format or "")):
        return _apply_format(Decimal(str(value)), tokens)
    return str(int(value)) if value.is_integer() else f"{value:.15g}"


@lru_cache(maxsize=256)
def _tokenize_format(number_format: str) -> tuple[str, ...]:
    """Return the digit placeholders and literals for positive numbers, or () if unsupported.

    Thousands separators are dropped, because they depend on the viewer's locale.
    """
    tokens = _TOKEN_PATTERN.findall(number_format.partition(";")[0])
    is_supported = (
        any(token in _DIGIT_PLACEHOLDERS for token in tokens)
        and not any(token in ("E", "e", "G") for token in tokens)
        and not re.search(r"\?/", number_format)
        and len(tokens) <= 40
    )
    # "[$€-407]" is a currency symbol; other brackets are colours and conditions.
    tokens = [re.sub(r"^\[\$([^-\]]*).*", r'"\1"', token) for token in tokens]
    return tuple(token for token in tokens if token[0] not in ",_*[") if is_supported else ()


def _apply_format(number: Decimal, tokens: tuple[str, ...]) -> str:
    point_index = tokens.index(".") if "." in tokens else len(tokens)
    placeholder_indices = [i for i, token in enumerate(tokens) if token in _DIGIT_PLACEHOLDERS]
    integer_indices = [index for index in placeholder_indices if index < point_index]
    fraction_indices = placeholder_indices[len(integer_indices) :]
    scaled = number.scaleb(len(fraction_indices) + 2 * ("%" in tokens))
    digits = f"{scaled.to_integral_value(ROUND_HALF_UP):f}".zfill(len(fraction_indices) + 1)
    split_index = len(digits) - len(fraction_indices)
    integer, fraction = digits[:split_index].lstrip("0"), digits[split_index:].rstrip("0")

    parts = [token.strip('"') if token[0] == '"' else token.removeprefix("\\") for token in tokens]
    for index in placeholder_indices:
        parts[index] = "0" if tokens[index] == "0" else ""
    for index, digit in zip(fraction_indices, fraction, strict=False):
        parts[index] = digit
    for index, digit in zip(reversed(integer_indices), reversed(integer), strict=False):
        parts[index] = digit
    # Digits beyond the placeholders go before the first one.
    overflow = integer[: max(len(integer) - len(integer_indices), 0)]
    parts.insert(min([*integer_indices, point_index]), overflow)
    return "".join(parts).strip().removesuffix(".")
