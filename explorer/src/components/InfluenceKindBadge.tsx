import { INFLUENCE_KIND_LABELS } from "../format";
import type { InfluenceKind } from "../generated/graphql";

type Props = { kind: InfluenceKind; children?: string };

/** Shows a dashed line for a suggested influence, and a solid one if documented or confirmed. */
export function InfluenceKindBadge({ kind, children }: Props) {
  return (
    <span className="kind" data-kind={kind}>
      {children ?? INFLUENCE_KIND_LABELS[kind]}
    </span>
  );
}
