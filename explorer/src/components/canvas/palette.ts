/** Distinguishable on both light and dark backgrounds. */
const COLOURS = [
  "#4e79a7",
  "#e08a2e",
  "#c8504b",
  "#5fa8a0",
  "#5a9a4f",
  "#d9b43c",
  "#a873a0",
  "#ec96a4",
  "#96705a",
  "#7d74d0",
  "#a3b84c",
  "#58b4e0",
];
const FALLBACK_COLOUR = "#9b968e";

export type Palette = {
  legend: [name: string, colour: string][];
  getColour: (name: string | null) => string;
};

/** Assigns a colour to each of the most frequent `groups`, and `FALLBACK_COLOUR` to the rest. */
export function createPalette(groups: (string | null)[]): Palette {
  const counts = new Map<string, number>();
  for (const group of groups) if (group !== null) counts.set(group, (counts.get(group) ?? 0) + 1);
  const topGroups = [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, COLOURS.length)
    .map(([name]) => name)
    .sort(new Intl.Collator("en", { numeric: true }).compare);
  const colours = new Map(
    topGroups.map((name, index) => [name, COLOURS[index] ?? FALLBACK_COLOUR]),
  );
  const getColour = (name: string | null) => colours.get(name ?? "") ?? FALLBACK_COLOUR;
  const usesFallback = groups.some((group) => getColour(group) === FALLBACK_COLOUR);
  return {
    getColour,
    legend: usesFallback ? [...colours, ["Other or unknown", FALLBACK_COLOUR]] : [...colours],
  };
}
