// The explanations of a suggestion's score, which docs/methods.md defines.
import type { Caveat } from "../generated/graphql";

type Explanation = { label: string; description: string };

export const SCORE_DESCRIPTION =
  "A score runs from 0 to 1. It ranks the possible sources, and is not a probability.";

export const CAVEATS: Record<Caveat, Explanation> = {
  FEW_WORKS: {
    label: "Few works to judge by",
    description: "One of them has fewer than five works here, so the likeness may be chance.",
  },
  WEAK_MATCH: {
    label: "Weak overall likeness",
    description:
      "The picture parts of the score sum to zero or less. Shared details are not scored.",
  },
  UNDATED: {
    label: "May run against time",
    description: "One of them has no dates, so the direction is unknown.",
  },
};

const BIOGRAPHY_PARTS: Record<string, Explanation> = {
  seniority: {
    label: "Being the elder",
    description: "Zero at best; lower for a contemporary or a younger source.",
  },
  recency: { label: "Nearness in time", description: "Zero at best; lower for a distant source." },
  nationality: {
    label: "Shared nationality",
    description: "Zero if they share none; higher for one that is rare in this collection.",
  },
};

const LITERATURE_PARTS: Record<string, Explanation> = {
  documented: {
    label: "In the literature",
    description: "The source appears in another documented influence.",
  },
  followers: {
    label: "Known followers",
    description: "The source has other documented followers.",
  },
  teachers: { label: "Known sources", description: "The source has documented sources." },
  peers: {
    label: "A source for peers",
    description: "Documented for similar artists of the time.",
  },
};

/** Explains the score part `name`. Any part that is not listed has the name of a lens. */
export const explainScorePart = (name: string): Explanation =>
  BIOGRAPHY_PARTS[name] ??
  LITERATURE_PARTS[name] ?? {
    label: `Likeness of ${name}`,
    description: "From the pictures; negative if they are unlike.",
  };

/** States which kinds of evidence raise a suggestion's score. */
export function describeBasis(suggestion: {
  caveats: Caveat[];
  parts: { name: string; value: number }[];
}) {
  const bases = [
    !suggestion.caveats.includes("WEAK_MATCH") && "the pictures",
    suggestion.parts.some(({ name, value }) => name === "nationality" && value > 0) &&
      "a shared nationality",
    suggestion.parts.some(({ name, value }) => name in LITERATURE_PARTS && value > 0) &&
      "other documented influences",
  ].filter((basis) => basis !== false);
  return `Rests on ${new Intl.ListFormat("en-GB").format(bases) || "the dates alone"}`;
}
