import "./search.css";
import { useEdition } from "../../api/edition";
import { useUpload } from "../../api/uploads";
import { PageHeading } from "../../components/QueryResult";
import { formatCount } from "../../format";
import { useSearchParams } from "../../url";
import { ImageResults } from "./ImageResults";
import { SearchBox } from "./SearchBox";
import { TextResults } from "./TextResults";

export function SearchPage() {
  const { edition } = useEdition();
  const upload = useUpload();
  const { getString } = useSearchParams();
  return (
    <div className="search">
      <header>
        <div className="visually-hidden">
          <PageHeading>Search</PageHeading>
        </div>
        <SearchBox />
        <p>
          {edition &&
            `${formatCount(edition.paintingCount, "painting")} by ${formatCount(edition.artistCount, "artist")}. `}
          Type a name or a title, describe a scene, or drop a picture here.
        </p>
      </header>
      {getString("picture") && !upload && (
        <p className="caveat">An upload is not kept in the address. Choose the picture again.</p>
      )}
      {upload ? (
        <ImageResults image={upload} />
      ) : (
        <TextResults text={getString("q")?.trim() || null} />
      )}
    </div>
  );
}
