import "./career.css";
import { type ScaleLinear, scaleLinear } from "d3-scale";
import { Link } from "wouter";
import { useQuery } from "../../api/queries";
import { formatCount, formatYear } from "../../format";
import { graphql } from "../../generated";
import type { CareerPeriodFieldsFragment as Period } from "../../generated/graphql";
import { buildUrl, useSearchParams } from "../../url";
import { QueryResult } from "../QueryResult";

graphql(`
  fragment CareerPeriodFields on CareerPeriod {
    fromYear toYear meanYear workCount likeness lower upper percentile
  }
`);

const CAREER_LIKENESS_QUERY = graphql(`
  query CareerLikeness($id: ID!, $sources: [ID!], $lens: String) {
    artist(id: $id) {
      name
      careerLikeness(sources: $sources, lens: $lens) {
        datedWorkCount series { source { id name } periods { ...CareerPeriodFields } }
      }
    }
  }
`);

const [WIDTH, HEIGHT] = [360, 170];
const PLOT = { left: 34, right: WIDTH - 18, top: 8, bottom: HEIGHT - 24 };

type Scale = ScaleLinear<number, number>;

/** Charts the likeness of the artist `id` to each source on shared axes, if there are two periods. */
export function CareerCharts({ id, sources }: { id: string; sources?: string[] }) {
  const lens = useSearchParams().getString("lens");
  return (
    <QueryResult query={useQuery(CAREER_LIKENESS_QUERY, { id, sources, lens })}>
      {({ artist }) => {
        const series = artist?.careerLikeness.series ?? [];
        const periods = series.flatMap((item) => item.periods);
        if (!artist || periods.length <= series.length) return null;
        const years = periods.flatMap(({ fromYear, toYear }) => [fromYear, toYear]);
        const values = periods.flatMap(({ lower, upper }) => [lower ?? 0, upper ?? 0, 0]);
        const x = scaleLinear([Math.min(...years), Math.max(...years)], [PLOT.left, PLOT.right]);
        const y = scaleLinear([Math.min(...values), Math.max(...values)], [PLOT.bottom, PLOT.top]);
        return (
          <section className="career" aria-label="Likeness over the career">
            <h2>Likeness over the career</h2>
            <p className="muted">
              From {formatCount(artist.careerLikeness.datedWorkCount, "dated work")} by{" "}
              {artist.name}. The collection’s average is about 0. Bars are 95% confidence intervals.
              Choose a period to see its evidence.
            </p>
            <div>
              {series.map(({ source, periods }) => (
                <figure key={source.id}>
                  <figcaption>{source.name}</figcaption>
                  <CareerChart
                    periods={periods}
                    x={x}
                    y={y.nice(4)}
                    evidenceParameters={{ influenced: id, influencer: source.id, lens }}
                  />
                </figure>
              ))}
            </div>
          </section>
        );
      }}
    </QueryResult>
  );
}

type ChartProps = {
  periods: Period[];
  x: Scale;
  y: Scale;
  evidenceParameters: Record<string, string | null>;
};

function CareerChart({ periods, x, y, evidenceParameters }: ChartProps) {
  return (
    // biome-ignore lint/a11y/noSvgWithoutTitle: the figure has a caption, and each link has a title
    <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`}>
      {y.ticks(4).map((tick) => (
        <g key={tick} transform={`translate(0 ${y(tick)})`}>
          <line className={tick ? "grid" : "zero"} x1={PLOT.left} x2={PLOT.right} />
          <text x={PLOT.left - 8} dy={4} textAnchor="end">
            {y.tickFormat(4)(tick)}
          </text>
        </g>
      ))}
      {x
        .ticks(5)
        .filter(Number.isInteger)
        .map((tick) => (
          <text key={tick} x={x(tick)} y={HEIGHT - 6} textAnchor="middle">
            {formatYear(tick)}
          </text>
        ))}
      <polyline
        points={periods.map(({ meanYear, likeness }) => `${x(meanYear)},${y(likeness)}`).join(" ")}
      />
      {periods.map((period) => {
        const { fromYear, toYear, meanYear, likeness, lower, upper } = period;
        return (
          <Link
            key={fromYear}
            href={buildUrl("/evidence", { ...evidenceParameters, fromYear, toYear })}
            aria-label={describePeriod(period)}
          >
            <title>{describePeriod(period)}</title>
            <path d={`M${x(meanYear)} ${y(lower ?? likeness)}V${y(upper ?? likeness)}`} />
            <circle cx={x(meanYear)} cy={y(likeness)} r={3.5} />
          </Link>
        );
      })}
    </svg>
  );
}

function describePeriod({ fromYear, toYear, workCount, likeness, percentile }: Period) {
  const years = [...new Set([fromYear, toYear])].map(formatYear).join("–");
  return (
    `${years}, ${formatCount(workCount, "work")}: ${likeness.toFixed(2)}, ` +
    `more alike than ${Math.floor(percentile)}% of other paintings`
  );
}
