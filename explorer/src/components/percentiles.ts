export const PERCENTILE_HINT =
  "A link joins a painting to one of its three nearest works by other artists.";

/** Rounds down, and never claims 0% or 100% from a sample, as `describe_percentile` does. */
export function formatPercentile(percentile: number | null) {
  if (percentile === null) return "";
  if (percentile < 1) return "farther than 99% of links";
  return `closer than ${Math.min(Math.floor(percentile), 99)}% of links`;
}
