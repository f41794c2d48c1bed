"""Describe a distance's percentile in words."""


def describe_percentile(percentile: float) -> str:
    """Round down, so that the statement is true, and never claim 0% or 100% from a sample."""
    if percentile < 1:
        return "farther than 99% of links"
    return f"closer than {min(int(percentile), 99)}% of links"


def describe_distance(distance: float, percentile: float | None) -> str:
    suffix = "" if percentile is None else f" ({describe_percentile(percentile)})"
    return f"{distance:.3f}{suffix}"
