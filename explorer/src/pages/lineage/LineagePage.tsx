import "./lineage.css";
import { Link } from "wouter";
import { useQuery } from "../../api/queries";
import { FigureButtons } from "../../components/DownloadButton";
import { getAspectRatioStyle, PaintingLink } from "../../components/PaintingImage";
import { PaintingPicker } from "../../components/PaintingPicker";
import { formatPercentile, PERCENTILE_HINT } from "../../components/percentiles";
import { PageHeading, QueryResult } from "../../components/QueryResult";
import { LensTabs, Select } from "../../components/Selectors";
import { graphql } from "../../generated";
import type { PaintingLineageQuery } from "../../generated/graphql";
import { buildCompareUrl, updateSearchParams, useSearchParams } from "../../url";

const LINEAGE_QUERY = graphql(`
  query PaintingLineage($from: ID!, $to: ID!, $maxSteps: Int!, $lens: String) {
    lineage(from: $from, to: $to, maxSteps: $maxSteps, lens: $lens) {
      paintings { ...PaintingSummary } steps { percentile source { id } } direct { percentile }
    }
  }
`);

const MAX_STEPS_OPTIONS = Object.fromEntries([2, 3, 4, 5, 6].map((count) => [count, `${count}`]));

export default function LineagePage() {
  const { getInteger, getString } = useSearchParams();
  const [from, to] = [getString("from"), getString("to")];
  const options = { maxSteps: getInteger("steps") ?? 4, lens: getString("lens") };
  const variables = from && to ? { from, to, ...options } : null;
  const query = useQuery(LINEAGE_QUERY, variables);
  return (
    <div className="painting-lineage">
      <PageHeading>From one painting to another</PageHeading>
      <div className="controls">
        <PaintingPicker
          label="Earlier painting"
          value={from}
          onSelect={(id) => updateSearchParams({ from: id })}
        />
        <button type="button" onClick={() => updateSearchParams({ from: to, to: from })}>
          Swap
        </button>
        <PaintingPicker
          label="Later painting"
          value={to}
          onSelect={(id) => updateSearchParams({ to: id })}
        />
        <Select
          name="steps"
          label="Most steps"
          options={MAX_STEPS_OPTIONS}
          value={String(options.maxSteps)}
        />
        <LensTabs />
      </div>
      {variables ? (
        <QueryResult query={query}>
          {({ lineage }) => (
            <>
              <PaintingChain lineage={lineage} />
              <FigureButtons kind="lineage" parameters={variables} />
            </>
          )}
        </QueryResult>
      ) : (
        <p className="empty">
          Choose two dated paintings to find a chain of similar works, each earlier than the next.
        </p>
      )}
    </div>
  );
}

function PaintingChain({ lineage: { paintings, steps, direct } }: PaintingLineageQuery) {
  return (
    <>
      <ol>
        {paintings.map((painting, index) => {
          const step = steps[index - 1];
          return (
            <li key={painting.id} style={getAspectRatioStyle(painting.medium)}>
              <PaintingLink painting={painting} sizes="(width < 44rem) 90vw, 400px" />
              {step && (
                <small>
                  <Link href={buildCompareUrl(step.source, painting)}>Step {index}</Link>
                  {step.percentile !== null && `: ${formatPercentile(step.percentile)}`}
                </small>
              )}
            </li>
          );
        })}
      </ol>
      <p className="muted">
        {steps.length === 1 && "No dated work between the two makes the steps shorter. "}
        {steps.length > 1 &&
          direct.percentile !== null &&
          `The two ends are ${formatPercentile(direct.percentile)}. `}
        {PERCENTILE_HINT} A chain of resemblances is no proof of descent.
      </p>
    </>
  );
}
