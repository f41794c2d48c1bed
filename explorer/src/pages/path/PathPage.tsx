import "./path.css";
import { useQuery } from "../../api/queries";
import { ArtistPicker } from "../../components/ArtistPicker";
import { PageHeading, QueryResult } from "../../components/QueryResult";
import { Select } from "../../components/Selectors";
import { graphql } from "../../generated";
import type { Via } from "../../generated/graphql";
import { updateSearchParams, useSearchParams } from "../../url";
import { CentralArtists, ReachableArtists } from "./ArtistShortcuts";
import { Lineage } from "./Lineage";
import { MAX_STEPS, MissingPathAdvice } from "./MissingPathAdvice";

const INFLUENCE_PATHS_QUERY = graphql(`
  query InfluencePaths($from: ID!, $to: ID!, $via: Via!, $maxSteps: Int!) {
    influencePaths(from: $from, to: $to, via: $via, maxSteps: $maxSteps) { ...Lineage }
  }
`);

const VIA_OPTIONS: Record<Via, string> = {
  BOTH: "Any",
  DOCUMENTED: "Documented",
  SUGGESTED: "Suggested",
};
const MAX_STEPS_OPTIONS = Object.fromEntries(
  Array.from({ length: MAX_STEPS }, (_, index) => [index + 1, String(index + 1)]),
);

export default function PathPage() {
  const { getString, getChoice, getInteger } = useSearchParams();
  const [from, to] = [getString("from"), getString("to")];
  const pathOptions = { via: getChoice("via", VIA_OPTIONS), maxSteps: getInteger("steps") ?? 4 };
  const pathsQuery = useQuery(
    INFLUENCE_PATHS_QUERY,
    from && to && from !== to ? { from, to, ...pathOptions } : null,
  );
  const selectedId = from ?? to;
  return (
    <div className="path">
      <PageHeading>From one artist to another</PageHeading>
      <div className="controls">
        <ArtistPicker
          label="From"
          value={from}
          onSelect={(id) => updateSearchParams({ from: id })}
        />
        <button type="button" onClick={() => updateSearchParams({ from: to, to: from })}>
          Swap
        </button>
        <ArtistPicker label="To" value={to} onSelect={(id) => updateSearchParams({ to: id })} />
        <Select name="via" label="Kind of step" options={VIA_OPTIONS} value={pathOptions.via} />
        <Select
          name="steps"
          label="Most steps"
          options={MAX_STEPS_OPTIONS}
          value={String(pathOptions.maxSteps)}
        />
      </div>
      {from && from === to && (
        <p className="caveat">Both ends are the same artist. Choose another.</p>
      )}
      {from && to && from !== to ? (
        <QueryResult query={pathsQuery}>
          {({ influencePaths }) =>
            influencePaths.some((path) => path.steps.length) ? (
              influencePaths.map((path) => (
                <Lineage key={path.artists.map(({ id }) => id).join()} path={path} />
              ))
            ) : (
              <>
                <MissingPathAdvice from={from} to={to} />
                <ReachableArtists id={from} isSource {...pathOptions} />
              </>
            )
          }
        </QueryResult>
      ) : selectedId ? (
        <ReachableArtists
          key={selectedId + from}
          id={selectedId}
          isSource={!!from}
          {...pathOptions}
        />
      ) : (
        <CentralArtists />
      )}
    </div>
  );
}
