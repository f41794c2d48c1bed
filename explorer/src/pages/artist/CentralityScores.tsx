import { formatCount } from "../../format";
import { graphql } from "../../generated";
import type { CentralityScoresFragment } from "../../generated/graphql";

graphql(`
  fragment CentralityScores on Artist { degree closeness betweenness pageRank communityName }
`);

export function CentralityScores({ artist }: { artist: CentralityScoresFragment }) {
  const { degree, closeness, betweenness, pageRank, communityName } = artist;
  const formatPrecisePercent = (value: number) => `${Number((100 * value).toPrecision(2))}%`;
  const rows = [
    [
      "Degree",
      degree,
      `Their works link closely with those of ${formatCount(degree, "other artist")}.`,
    ],
    [
      "Closeness",
      closeness.toFixed(2),
      "How near all the others are: 1 would be a single step from each.",
    ],
    [
      "Betweenness",
      betweenness.toFixed(3),
      `${formatPrecisePercent(betweenness)} of the shortest routes between other artists pass through them.`,
    ],
    [
      "PageRank",
      pageRank.toFixed(4),
      `A long stroll along the links would spend ${formatPrecisePercent(pageRank)} of its time with them.`,
    ],
    ["Community", null, `Their group of similar artists. ${communityName}.`],
  ];
  return (
    <dl className="centrality-scores">
      {rows.map(([name, value, description]) => (
        <div key={name}>
          <dt>
            {name} <b>{value}</b>
          </dt>
          <dd>{description}</dd>
        </div>
      ))}
    </dl>
  );
}
