import "../evidence/evidence.css";
import "./compare.css";
import { useUpload } from "../../api/uploads";
import { PaintingPicker } from "../../components/PaintingPicker";
import { PageHeading } from "../../components/QueryResult";
import { updateSearchParams, useSearchParams } from "../../url";
import { Comparison } from "./Comparison";

/** Selects paintings, and removes the parameters that refer to the previous pair. */
const selectPaintings = (updates: Record<string, string | null>) =>
  updateSearchParams(
    { ...updates, match: null, oneBox: null, otherBox: null, mirrored: null },
    { replace: false },
  );

export default function ComparePage() {
  const { getString } = useSearchParams();
  const [one, other, upload] = [getString("one"), getString("other"), useUpload()];
  return (
    <>
      <div className="controls">
        <PageHeading>Compare</PageHeading>
        <PaintingPicker
          label="First painting"
          value={one}
          onSelect={(id) => selectPaintings({ one: id, picture: null })}
        />
        <button
          type="button"
          disabled={!!upload}
          onClick={() => selectPaintings({ one: other, other: one })}
        >
          Swap
        </button>
        <PaintingPicker
          label="Second painting"
          value={other}
          onSelect={(id) => selectPaintings({ other: id })}
        />
      </div>
      {(one || upload) && other && one !== other ? (
        <Comparison key={`${one} ${other}`} one={one} upload={upload} other={other} />
      ) : (
        <p className="empty">Choose two different paintings to see the regions that correspond.</p>
      )}
    </>
  );
}
