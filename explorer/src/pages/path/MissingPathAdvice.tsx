import { Link } from "wouter";
import { useQuery } from "../../api/queries";
import { QueryResult } from "../../components/QueryResult";
import { formatCount } from "../../format";
import { graphql } from "../../generated";
import { buildUrl } from "../../url";

export const MAX_STEPS = 6;

const PATH_ALTERNATIVES_QUERY = graphql(`
  query PathAlternatives($from: ID!, $to: ID!, $maxSteps: Int!) {
    compare(one: $from, other: $to) { one { name } other { name } oneOnOther { possible } }
    forward: influencePaths(from: $from, to: $to, first: 1, maxSteps: $maxSteps) { steps { kind } }
    backward: influencePaths(from: $to, to: $from, first: 1, maxSteps: $maxSteps) { steps { kind } }
  }
`);

/** Says why no path leads `from` one artist `to` another, and links only to paths that exist. */
export function MissingPathAdvice({ from, to }: { from: string; to: string }) {
  return (
    <QueryResult query={useQuery(PATH_ALTERNATIVES_QUERY, { from, to, maxSteps: MAX_STEPS })}>
      {({ compare: { one, other, oneOnOther }, forward: [forward], backward: [backward] }) => (
        <p className="empty" role="status">
          {forward
            ? "No path fits these settings."
            : oneOnOther.possible
              ? `No path of up to ${MAX_STEPS} steps leads from ${one.name} to ${other.name}.`
              : `The dates rule it out: ${one.name} began work after ${other.name} had stopped.`}{" "}
          {forward ? (
            <Link href={buildUrl("/path", { from, to, steps: MAX_STEPS })}>
              See one of {formatCount(forward.steps.length, "step")}
            </Link>
          ) : (
            backward && (
              <Link href={buildUrl("/path", { from: to, to: from, steps: MAX_STEPS })}>
                See the path in the other direction
              </Link>
            )
          )}
        </p>
      )}
    </QueryResult>
  );
}
