import { ArtistPicker } from "../../components/ArtistPicker";
import { PageHeading } from "../../components/QueryResult";
import { YearRangeInput } from "../../components/YearRangeInput";
import { updateSearchParams, useSearchParams } from "../../url";
import { InfluenceDetails } from "./InfluenceDetails";

export default function EvidencePage() {
  const { getString } = useSearchParams();
  const [influencer, influenced] = [getString("influencer"), getString("influenced")];
  return (
    <>
      <div className="controls">
        <ArtistPicker
          label="Possible source"
          value={influencer}
          onSelect={(id) => updateSearchParams({ influencer: id })}
        />
        <button
          type="button"
          onClick={() => updateSearchParams({ influencer: influenced, influenced: influencer })}
        >
          Swap
        </button>
        <ArtistPicker
          label="Possible follower"
          value={influenced}
          onSelect={(id) => updateSearchParams({ influenced: id })}
        />
        <YearRangeInput label="Follower’s works" />
      </div>
      {influencer && influenced && influencer !== influenced ? (
        <InfluenceDetails
          key={`${influencer} ${influenced}`}
          influencer={influencer}
          influenced={influenced}
        />
      ) : (
        <>
          <PageHeading>Evidence</PageHeading>
          <p className="empty">Choose two artists to see their closest paintings side by side.</p>
        </>
      )}
    </>
  );
}
