// Page state is stored in the URL, so that any view can be bookmarked or cited.
import { navigate, useSearch } from "wouter/use-browser-location";
import type { Region } from "./generated/graphql";

type ParameterValue = string | number | null | undefined | readonly string[];
type ParameterUpdates = Record<string, ParameterValue>;

export function buildUrl(path: string, updates: ParameterUpdates, initialSearch = "") {
  const parameters = new URLSearchParams(initialSearch);
  for (const [name, value] of Object.entries(updates)) {
    parameters.delete(name);
    for (const item of [value ?? []].flat()) if (item !== "") parameters.append(name, String(item));
  }
  return parameters.size ? `${path}?${parameters}` : path;
}

export const buildPaintingUrl = (id: string) => `/paintings/${encodeURIComponent(id)}`;
export const buildArtistUrl = (id: string) => `/artists/${encodeURIComponent(id)}`;

export type YearRange = { fromYear: number | null; toYear: number | null };

export const buildEvidenceUrl = (influencerId: string, influencedId: string, years?: YearRange) =>
  buildUrl("/evidence", { influenced: influencedId, influencer: influencerId, ...years });

/** Rounds down, so that the region stays inside the image. */
export const serializeRegion = ({ x, y, width, height }: Region) =>
  [x, y, width, height].map((coordinate) => Math.floor(coordinate * 1000 + 1e-6) / 1000).join();

export const buildDetailUrl = (id: string, box: Region) =>
  buildUrl(buildPaintingUrl(id), { detail: serializeRegion(box) });

/** A painting's `id` or an upload's `uploadKey`, and optionally a detail in it. */
export type CompareSide = { id?: string; uploadKey?: string | null; box?: Region };

export const buildCompareUrl = (one: CompareSide, other: CompareSide, mirrored = false) =>
  buildUrl("/compare", {
    one: one.id,
    picture: one.uploadKey,
    other: other.id,
    oneBox: one.box && serializeRegion(one.box),
    otherBox: other.box && serializeRegion(other.box),
    mirrored: mirrored ? "yes" : null,
  });

/** Applies `updates` to the URL. Replaces the history entry by default, so Back leaves the page. */
export function updateSearchParams(updates: ParameterUpdates, { replace = true } = {}) {
  navigate(buildUrl(location.pathname, updates, location.search), {
    replace,
    state: { isSamePage: true },
  });
}

export function useSearchParams() {
  const parameters = new URLSearchParams(useSearch());
  const getString = (name: string) => parameters.get(name) || null;
  /** Returns `count` comma-separated finite numbers, or null. */
  function getNumbers(name: string, count: number) {
    const numbers = getString(name)?.split(",").map(Number);
    return numbers?.length === count && numbers.every(Number.isFinite) ? numbers : null;
  }
  return {
    getString,
    getStrings: (name: string) => parameters.getAll(name),
    getInteger: (name: string) =>
      /^-?\d{1,6}$/.test(getString(name) ?? "") ? Number(getString(name)) : null,
    getNumbers,
    getRegion(name: string): Region | null {
      const [x = 0, y = 0, width = 0, height = 0] = getNumbers(name, 4) ?? [];
      return width > 0 && height > 0 ? { x, y, width, height } : null;
    },
    /** Returns the parameter's value if it is a key of `options`, otherwise the first key. */
    getChoice<Key extends string>(name: string, options: Record<Key, unknown>) {
      const keys = Object.keys(options) as Key[];
      return keys.find((key) => key === getString(name)) ?? (keys[0] as Key);
    },
  };
}
