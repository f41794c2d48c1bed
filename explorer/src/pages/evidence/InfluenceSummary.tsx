import type { CSSProperties } from "react";
import { ExternalLink } from "../../components/ExternalLink";
import { InfluenceKindBadge } from "../../components/InfluenceKindBadge";
import {
  CAVEATS,
  describeBasis,
  explainScorePart,
  SCORE_DESCRIPTION,
} from "../../components/influenceScore";
import { formatCount } from "../../format";
import { graphql } from "../../generated";
import type { InfluenceSummaryFragment, RankingSummaryFragment } from "../../generated/graphql";

graphql(`
  fragment InfluenceSummary on Influence { kind score rank assessment caveats source struck contested parts { name value } }
`);

graphql(`
  fragment RankingSummary on Ranking { score rank candidateCount assessment caveats parts { name value } }
`);

export function InfluenceSummary({ claim }: { claim: InfluenceSummaryFragment }) {
  const isSuggested = claim.kind === "SUGGESTED";
  return (
    <section>
      <h2>
        <InfluenceKindBadge kind={claim.kind} />
      </h2>
      {claim.struck && (
        <p className="caveat">A review has {isSuggested ? "rejected" : "disputed"} this.</p>
      )}
      {claim.contested && claim.kind === "CONFIRMED" && (
        <p className="caveat">Reviewers disagree about this.</p>
      )}
      {isSuggested ? (
        <ScoreBreakdown ranking={claim} rankedAmong="among the suggestions" />
      ) : (
        <p>
          <ExternalLink text={claim.source ?? "No source is cited."} />
        </p>
      )}
    </section>
  );
}

/** Renders the rank of a pair that has no suggestion, whether or not it is documented. */
export function RankingSummary({ ranking }: { ranking: RankingSummaryFragment }) {
  const rankedAmong = `of ${formatCount(ranking.candidateCount, "possible source")}`;
  return (
    <section>
      <h2>Measured without the literature</h2>
      <ScoreBreakdown ranking={ranking} rankedAmong={rankedAmong} />
    </section>
  );
}

type ScoreBreakdownProps = {
  ranking: InfluenceSummaryFragment | RankingSummaryFragment;
  rankedAmong: string;
};

function ScoreBreakdown({ ranking, rankedAmong }: ScoreBreakdownProps) {
  const { score, rank, assessment, caveats, parts } = ranking;
  const maxMagnitude = Math.max(1, ...parts.map(({ value }) => Math.abs(value)));
  return (
    <>
      <p>
        {describeBasis({ caveats, parts })}. It scores <b>{score.toFixed(2)}</b>, and ranks{" "}
        <b>{rank}</b> {rankedAmong}. {assessment}
      </p>
      <table className="score-parts">
        <caption className="visually-hidden">What the score is made of</caption>
        <tbody>
          {parts.map(({ name, value }) => (
            <tr key={name}>
              <th scope="row">
                {explainScorePart(name).label} <small>{explainScorePart(name).description}</small>
              </th>
              <td
                className="bar"
                data-negative={value < 0}
                style={{ "--size": Math.abs(value) / maxMagnitude } as CSSProperties}
              />
              <td>
                {value.toLocaleString("en", {
                  signDisplay: "exceptZero",
                  minimumFractionDigits: 1,
                  maximumFractionDigits: 1,
                })}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {caveats.map((caveat) => (
        <p key={caveat} className="caveat">
          <b>{CAVEATS[caveat].label}.</b> {CAVEATS[caveat].description}
        </p>
      ))}
      <p className="muted">
        {SCORE_DESCRIPTION} It rises with the sum of the parts. Resemblance is evidence, not proof.
      </p>
    </>
  );
}
