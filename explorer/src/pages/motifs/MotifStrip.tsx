import { Link } from "wouter";
import { FigureButtons } from "../../components/DownloadButton";
import { DetailCard } from "../../components/details/DetailCard";
import { formatCount, formatYear } from "../../format";
import { graphql } from "../../generated";
import type { MotifOccurrenceFragment } from "../../generated/graphql";
import { buildCompareUrl, buildDetailUrl, buildUrl } from "../../url";

graphql(`
  fragment MotifOccurrence on Occurrence {
    id box { ...BoxFields } crop { ...ImageFields } painting { ...PaintingSummary earliest yearsInferred }
  }
`);

type Props = { id: string; occurrenceCount: number; occurrences: MotifOccurrenceFragment[] };

/** Renders `occurrences`, which are in order of date, under a time axis. */
export function MotifStrip({ id, occurrenceCount, occurrences }: Props) {
  return (
    <section>
      <h2>
        {formatCount(occurrenceCount, "occurrence")}{" "}
        {occurrenceCount > occurrences.length && (
          <small>
            <Link href={buildUrl("/motifs", { motif: id })}>See them all</Link>
          </small>
        )}
      </h2>
      <ol className="motif-strip">
        {occurrences.map(({ id, painting, box, crop }, index) => {
          const previous = occurrences[index - 1];
          return (
            <li key={id}>
              <b>{formatStartYear(painting)}</b>
              <DetailCard painting={painting} box={box} crops={[crop]}>
                <Link href={buildDetailUrl(painting.id, box)}>Search by it</Link>
                {previous && previous.painting.id !== painting.id && (
                  <>
                    {" · "}
                    <Link href={buildCompareUrl(previous.painting, painting)}>
                      Compare with the previous
                    </Link>
                  </>
                )}
              </DetailCard>
            </li>
          );
        })}
      </ol>
      <FigureButtons kind="motif" parameters={{ id }} />
    </section>
  );
}

function formatStartYear({ earliest, yearsInferred }: MotifOccurrenceFragment["painting"]) {
  if (earliest === null) return "Undated";
  return yearsInferred ? `${formatYear(earliest)} or later` : formatYear(earliest);
}
