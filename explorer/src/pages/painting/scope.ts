import { useSearchParams } from "../../url";

export const SCOPE_LABELS = {
  others: "Other artists’ works",
  all: "All works",
  earlier: "Earlier works",
  later: "Later works",
  sources: "Its artist’s sources",
};

const SCOPE_ARGUMENTS = {
  others: {},
  all: { sameArtist: true },
  earlier: { earlier: true },
  later: { later: true },
  sources: { influencersWithin: 2 },
};

/** Returns the "Among" choice and its query variables. */
export function useScope(defaultScope: keyof typeof SCOPE_LABELS = "others") {
  const { getChoice, getString } = useSearchParams();
  const scope = getString("among") ? getChoice("among", SCOPE_LABELS) : defaultScope;
  return { scope, scopeVariables: SCOPE_ARGUMENTS[scope] };
}
