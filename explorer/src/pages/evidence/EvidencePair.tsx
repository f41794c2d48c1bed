import { Link } from "wouter";
import { PaintingPair } from "../../components/PaintingPair";
import { PERCENTILE_HINT } from "../../components/percentiles";
import { formatMatch, joinWithDots } from "../../format";
import { graphql } from "../../generated";
import type { EvidencePairFragment } from "../../generated/graphql";
import { buildCompareUrl } from "../../url";

graphql(`
  fragment EvidencePair on Evidence {
    description order mirrored source { ...LargePainting } painting { ...LargePainting }
    box { ...BoxFields } sourceBox { ...BoxFields } detail { id score status }
  }
`);

/** Renders a possible source beside the later work, with the kind of their likeness. */
export function EvidencePair({ evidence }: { evidence: EvidencePairFragment }) {
  const { source, painting, description, order, mirrored, box, sourceBox, detail } = evidence;
  const compareUrl = buildCompareUrl(
    { id: source.id, box: sourceBox ?? undefined },
    { id: painting.id, box: box ?? undefined },
    mirrored,
  );
  const summary = joinWithDots(
    detail && formatMatch({ ...detail, mirrored: false }),
    order === "SOURCE_EARLIER" ? "The left one is the earlier" : "Which came first is unknown",
  );
  return (
    <PaintingPair
      left={source}
      right={painting}
      // A composition's boxes cover nearly all of each image, so outlines would only distract.
      boxes={detail && sourceBox && box ? [sourceBox, box] : undefined}
      caption={
        <>
          <b title={PERCENTILE_HINT}>{description}</b> · {summary} ·{" "}
          <Link href={compareUrl}>Compare</Link>
        </>
      }
    />
  );
}
