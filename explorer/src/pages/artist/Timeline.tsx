import { Link } from "wouter";
import { useQuery } from "../../api/queries";
import { getImagePath } from "../../components/PaintingImage";
import { formatCount, formatTitle, formatYear, joinWithDots } from "../../format";
import { graphql } from "../../generated";
import { buildPaintingUrl } from "../../url";

const ARTIST_TIMELINE_QUERY = graphql(`
  query ArtistTimeline($id: ID!) {
    artist(id: $id) {
      paintingCount
      paintings(first: 1000) { nodes { id title date earliest yearsInferred image(width: 256) { ...ImageFields } } }
    }
  }
`);

const MAX_COLUMNS = 14;
const MAX_STACK_SIZE = 3;

/** Renders the artist's dated paintings, stacked in columns on a linear year axis. */
export function Timeline({ id }: { id: string }) {
  const artist = useQuery(ARTIST_TIMELINE_QUERY, { id }).data?.artist;
  const datedPaintings = (artist?.paintings.nodes ?? []).flatMap(({ earliest, ...painting }) =>
    earliest === null || painting.yearsInferred ? [] : { ...painting, earliest },
  );
  const years = datedPaintings.map((painting) => painting.earliest);
  if (!artist) return null;
  if (new Set(years).size < 2) {
    // With under 2 distinct years, show an image strip. The gallery below has links and captions.
    return (
      <div className="image-strip">
        {artist.paintings.nodes.slice(0, MAX_COLUMNS).map(({ id, image }) => (
          <img
            key={id}
            src={getImagePath(image)}
            width={image.width}
            height={image.height}
            alt=""
          />
        ))}
      </div>
    );
  }

  const [firstYear, lastYear] = [Math.min(...years), Math.max(...years)];
  const yearsPerColumn =
    [1, 2, 3, 5, 10, 25, 100].find((interval) => (lastYear - firstYear) / interval < MAX_COLUMNS) ??
    1000;
  const getColumnIndex = (year: number) => Math.floor(year / yearsPerColumn);
  const stacks = Map.groupBy(datedPaintings, (painting) => getColumnIndex(painting.earliest));
  const columns = Array.from(
    { length: getColumnIndex(lastYear) - getColumnIndex(firstYear) + 1 },
    (_, offset) => getColumnIndex(firstYear) + offset,
  );
  return (
    <section>
      <h2>
        Over time{" "}
        <small>
          {formatCount(datedPaintings.length, "dated work")} of {artist.paintingCount}
        </small>
      </h2>
      <ol className="timeline">
        {columns.map((columnIndex) => {
          const stack = stacks.get(columnIndex) ?? [];
          return (
            <li key={columnIndex}>
              <time>{formatYear(columnIndex * yearsPerColumn)}</time>
              {stack.slice(0, MAX_STACK_SIZE).map(({ id, date, image, ...painting }) => (
                <Link
                  key={id}
                  href={buildPaintingUrl(id)}
                  title={joinWithDots(formatTitle(painting), date)}
                >
                  <img
                    src={getImagePath(image)}
                    width={image.width}
                    height={image.height}
                    alt={formatTitle(painting)}
                  />
                </Link>
              ))}
              {stack.length > MAX_STACK_SIZE && <small>+{stack.length - MAX_STACK_SIZE}</small>}
            </li>
          );
        })}
      </ol>
    </section>
  );
}
