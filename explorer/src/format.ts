import type {
  ArtistSummaryFragment,
  Attribution,
  InfluenceKind,
  MatchStatus,
  PaintingSummaryFragment,
} from "./generated/graphql";

const ATTRIBUTION_PREFIXES: Record<Attribution, string> = {
  BY: "",
  ATTRIBUTED: "Attributed to ",
  ASSOCIATED: "Associated with ",
  WORKSHOP: "Workshop of ",
  CIRCLE: "Circle of ",
  FOLLOWER: "Follower of ",
  MANNER: "Manner of ",
  AFTER: "After ",
  FORMERLY: "Formerly attributed to ",
};

export const INFLUENCE_KIND_LABELS: Record<InfluenceKind, string> = {
  SUGGESTED: "Suggested",
  DOCUMENTED: "Documented",
  CONFIRMED: "Confirmed",
};

const MATCH_STATUS_LABELS: Record<MatchStatus, string> = {
  UNREVIEWED: "",
  CONFIRMED: "confirmed",
  CONTESTED: "reviewers disagree",
  REJECTED: "rejected",
};

export const formatMatch = (match: { score?: number; mirrored: boolean; status?: MatchStatus }) =>
  capitalise(
    joinWithDots(
      match.score !== undefined && `score ${match.score.toFixed(2)}`,
      match.mirrored && "mirrored",
      match.status && MATCH_STATUS_LABELS[match.status],
    ),
  );

export const formatTitle = (painting: { title: string | null }) => painting.title ?? "Untitled";

export const formatMaker = (maker: PaintingSummaryFragment["makers"][number]) =>
  ATTRIBUTION_PREFIXES[maker.attribution] + maker.name;

export const formatMakers = (painting: PaintingSummaryFragment) =>
  painting.makers.map(formatMaker).join("; ") || "Unknown maker";

export const formatPaintingLabel = (painting: PaintingSummaryFragment) =>
  `${formatTitle(painting)}, ${formatMakers(painting)}`;

export const formatYear = (year: number) => (year < 0 ? `${-year} BCE` : String(year));

export function formatLifespan({ born, died }: ArtistSummaryFragment) {
  if (born === null) return died === null ? "" : `died ${formatYear(died)}`;
  return died === null ? `born ${formatYear(born)}` : `${formatYear(born)}–${formatYear(died)}`;
}

export const formatCount = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const formatPercent = (fraction: number) => `${Math.round(100 * fraction)}%`;

export const capitalise = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** Joins the non-empty `parts` with middle dots. */
export const joinWithDots = (...parts: (string | null | undefined | false)[]) =>
  parts.filter(Boolean).join(" · ");
