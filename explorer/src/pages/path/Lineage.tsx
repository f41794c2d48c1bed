import { type CSSProperties, Fragment } from "react";
import { Link } from "wouter";
import { getAspectRatioStyle, PaintingLink } from "../../components/PaintingImage";
import { formatCount, formatLifespan, INFLUENCE_KIND_LABELS, joinWithDots } from "../../format";
import { graphql } from "../../generated";
import type { LineageFragment } from "../../generated/graphql";
import { buildArtistUrl, buildEvidenceUrl } from "../../url";

graphql(`
  fragment Lineage on InfluencePath {
    score isDated
    artists { ...ArtistSummary }
    steps { kind score evidence(first: 1) { source { ...PaintingSummary } painting { ...PaintingSummary } } }
  }
`);

/** Renders an influence path, with each step's closest evidence pair around its arrow. */
export function Lineage({ path: { artists, steps, score, isDated } }: { path: LineageFragment }) {
  const intermediateNames = artists.slice(1, -1).map(({ name }) => name);
  const paintingsByArtist = artists.map((_, index) => {
    const adjacentPaintings = [
      steps[index - 1]?.evidence[0]?.painting,
      steps[index]?.evidence[0]?.source,
    ];
    return [
      ...new Map(
        adjacentPaintings.flatMap((painting) => (painting ? [[painting.id, painting]] : [])),
      ).values(),
    ];
  });
  const aspectRatioSum = paintingsByArtist
    .flat()
    .reduce((sum, { medium }) => sum + medium.width / medium.height, 0);
  return (
    <section className="lineage">
      <h2>
        {intermediateNames.length ? `Through ${intermediateNames.join(", ")}` : "Directly"}{" "}
        <small>
          {joinWithDots(formatCount(steps.length, "step"), `score ${score.toFixed(2)}`)}
        </small>
      </h2>
      {!isDated && <p className="caveat">Someone here has no dates, so it may run against time.</p>}
      <ol style={{ "--ratio-sum": aspectRatioSum, "--step-count": steps.length } as CSSProperties}>
        {artists.map((artist, index) => {
          const [step, nextArtist] = [steps[index], artists[index + 1]];
          const artistPaintings = paintingsByArtist[index] ?? [];
          return (
            <Fragment key={artist.id}>
              <li className="path-node">
                <h3>
                  <Link href={buildArtistUrl(artist.id)}>{artist.name}</Link>{" "}
                  <small>{formatLifespan(artist)}</small>
                </h3>
                <ul>
                  {artistPaintings.map((painting) => (
                    <li key={painting.id} style={getAspectRatioStyle(painting.medium)}>
                      <PaintingLink painting={painting} sizes="300px" />
                    </li>
                  ))}
                  {!artistPaintings.length && <li className="muted">No work to compare</li>}
                </ul>
              </li>
              {step && nextArtist && (
                <li className="path-step" data-kind={step.kind}>
                  <Link href={buildEvidenceUrl(artist.id, nextArtist.id)}>
                    {INFLUENCE_KIND_LABELS[step.kind]}{" "}
                    <small>{step.kind === "SUGGESTED" && `score ${step.score.toFixed(2)}`}</small>
                    <span className="visually-hidden">: see the evidence</span>
                  </Link>
                </li>
              )}
            </Fragment>
          );
        })}
      </ol>
    </section>
  );
}
