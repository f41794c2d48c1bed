import { useState } from "react";
import { fetchFile } from "../api/client";
import { buildUrl } from "../url";
import { ErrorMessage } from "./QueryResult";

type Props = { url: string; fileName: string; children: string };

/** Downloads `url` with the user's token, which a plain link would not send. */
export function DownloadButton({ url, fileName, children }: Props) {
  const [isBusy, setIsBusy] = useState(false);
  const [error, setError] = useState<Error | null>(null);
  async function downloadFile() {
    setIsBusy(true);
    setError(null);
    try {
      const href = URL.createObjectURL(await fetchFile(url));
      Object.assign(document.createElement("a"), { href, download: fileName }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } catch (error) {
      setError(error as Error);
    }
    setIsBusy(false);
  }
  return (
    <>
      <button type="button" disabled={isBusy} onClick={downloadFile}>
        {isBusy ? "Preparing…" : children}
      </button>
      {error && <ErrorMessage error={error} />}
    </>
  );
}

type FigureProps = {
  kind: "comparison" | "motif" | "lineage";
  parameters: Parameters<typeof buildUrl>[1];
};

export function FigureButtons({ kind, parameters }: FigureProps) {
  return (
    <div className="buttons">
      {["png", "pdf"].map((format) => (
        <DownloadButton
          key={format}
          url={buildUrl(`/figures/${kind}.${format}`, parameters)}
          fileName={`${kind}.${format}`}
        >
          {`Figure as ${format.toUpperCase()}`}
        </DownloadButton>
      ))}
    </div>
  );
}
