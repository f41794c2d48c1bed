import { type ComponentProps, type ReactNode, useState } from "react";
import { type CameraPosition, DEFAULT_POSITION } from "../../components/canvas/camera";
import { Outline } from "../../components/details/BoxOutline";
import { getAspectRatioStyle } from "../../components/PaintingImage";
import { Tabs } from "../../components/Selectors";
import type { ImageFieldsFragment } from "../../generated/graphql";
import { useSearchParams } from "../../url";
import { clampView, fitViewToBox, getMatrix, type Match, mapView } from "./alignment";
import { ImagePane } from "./ImagePane";

export type ViewerImage = { image: ImageFieldsFragment; label: string; caption: ReactNode };
type Side = "one" | "other";
type Props = Record<Side, ViewerImage> & { matches: Match[]; selectedMatch: Match | undefined };

const MODE_LABELS = { sides: "Side by side", overlay: "Overlay" };

/** Shows two images side by side or overlaid. `selectedMatch` aligns them and links their zoom. */
export function ComparisonViewer({ matches, selectedMatch, ...images }: Props) {
  const mode = useSearchParams().getChoice("mode", MODE_LABELS);
  const [opacity, setOpacity] = useState(50);
  // The view of the pane that the user last moved. The other pane follows it.
  const [leader, setLeader] = useState({ side: "one", view: DEFAULT_POSITION });
  const matrix = getMatrix(selectedMatch);
  const getView = (side: Side) =>
    side === leader.side
      ? leader.view
      : mapView(leader.view, side === "one" ? matrix.inverse() : matrix);
  const showView = (view: CameraPosition) => setLeader({ side: "one", view });
  const zoomBy = (factor: number) =>
    setLeader({ ...leader, view: clampView({ ...leader.view, k: factor * leader.view.k }) });
  const sides: Side[] = mode === "overlay" ? ["one"] : ["one", "other"];
  return (
    <div className="comparison-viewer">
      <div className="controls">
        <Tabs name="mode" label="View" options={MODE_LABELS} value={mode} />
        <div className="buttons">
          {selectedMatch && (
            <button type="button" onClick={() => showView(fitViewToBox(selectedMatch.oneBox))}>
              Zoom to the match
            </button>
          )}
          <button type="button" aria-label="Zoom in" onClick={() => zoomBy(2)}>
            +
          </button>
          <button type="button" aria-label="Zoom out" onClick={() => zoomBy(0.5)}>
            −
          </button>
          <button type="button" onClick={() => showView(DEFAULT_POSITION)}>
            Fit
          </button>
        </div>
      </div>
      <figure className="pair">
        {sides.map((side) => (
          <div key={side} style={getAspectRatioStyle(images[side].image)}>
            <ImagePane
              label={images[side].label}
              view={getView(side)}
              onViewChange={(view) => setLeader({ side, view })}
            >
              <UnitImage href={images[side].image.url} />
              {mode === "overlay" && (
                <UnitImage
                  href={images.other.image.url}
                  transform={matrix.inverse().toString()}
                  opacity={opacity / 100}
                />
              )}
              {matches.map((match) => (
                <Outline
                  key={match.transform.join()}
                  box={match[`${side}Box`]}
                  opacity={match === selectedMatch ? 1 : 0.35}
                />
              ))}
            </ImagePane>
            {mode === "sides" && images[side].caption}
          </div>
        ))}
        {mode === "overlay" && (
          <figcaption className="overlay-slider">
            {images.one.caption}
            <input
              type="range"
              aria-label="Opacity of the second picture"
              value={opacity}
              onChange={({ target }) => setOpacity(target.valueAsNumber)}
            />
            {images.other.caption}
          </figcaption>
        )}
      </figure>
    </div>
  );
}

function UnitImage(props: ComponentProps<"image">) {
  return <image width={1} height={1} preserveAspectRatio="none" {...props} />;
}
