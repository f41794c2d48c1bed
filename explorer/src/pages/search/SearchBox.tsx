import { useEffect, useRef } from "react";
import { storeUpload } from "../../api/uploads";
import { updateSearchParams, useSearchParams } from "../../url";

const DEBOUNCE_DELAY_MS = 300;

function searchByImage(file: File | undefined) {
  if (!file) return;
  updateSearchParams(
    { picture: storeUpload(file), q: null, by: null, detail: null },
    { replace: false },
  );
}

export function SearchBox() {
  const parameters = useSearchParams();
  const text = parameters.getString("q") ?? "";
  // Keep only `by=looks` when the text changes: the new keywords may match no record.
  const searchMode = parameters.getString("by") === "looks" ? "looks" : null;
  const inputRef = useRef<HTMLInputElement>(null);
  const debounceTimerRef = useRef(0);
  const draftRef = useRef<string>(null);
  useImageDropAndPaste();
  useEffect(() => {
    if (inputRef.current && inputRef.current.value !== text) inputRef.current.value = text;
  }, [text]);
  useEffect(() => () => clearTimeout(debounceTimerRef.current), []);

  function scheduleSearch(isSubmitted: boolean) {
    clearTimeout(debounceTimerRef.current);
    debounceTimerRef.current = setTimeout(
      () => {
        const newText = inputRef.current?.value ?? "";
        // Only a continuation of the text being typed replaces its history entry.
        const isContinuation = text !== "" && text === draftRef.current && newText.startsWith(text);
        draftRef.current = isSubmitted ? null : newText;
        updateSearchParams(
          { q: newText, by: searchMode, picture: null },
          { replace: isContinuation || newText === text },
        );
      },
      isSubmitted ? 0 : DEBOUNCE_DELAY_MS,
    );
  }

  return (
    <search>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          scheduleSearch(true);
        }}
      >
        <input
          ref={inputRef}
          type="search"
          aria-label="Name, title or description"
          placeholder="Search the collection"
          onChange={() => scheduleSearch(false)}
        />
        <label className="button">
          By picture
          <input
            className="visually-hidden"
            type="file"
            accept="image/*,.jp2"
            onChange={({ target }) => {
              searchByImage(target.files?.[0]);
              target.value = "";
            }}
          />
        </label>
      </form>
    </search>
  );
}

/** Starts an image search when a file is dropped or pasted anywhere on the page. */
function useImageDropAndPaste() {
  useEffect(() => {
    const controller = new AbortController();
    const handleDataTransfer = (event: Event, data: DataTransfer | null) => {
      if (!data?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type !== "dragover") searchByImage(data.files[0]);
    };
    const { signal } = controller;
    addEventListener("dragover", (event) => handleDataTransfer(event, event.dataTransfer), {
      signal,
    });
    addEventListener("drop", (event) => handleDataTransfer(event, event.dataTransfer), { signal });
    addEventListener("paste", (event) => handleDataTransfer(event, event.clipboardData), {
      signal,
    });
    return () => controller.abort();
  }, []);
}
