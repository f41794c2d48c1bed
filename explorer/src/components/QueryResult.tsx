import type { ReactNode } from "react";
import { ApiError } from "../api/client";
import { invalidateQueries, type QueryState } from "../api/queries";

/** Error codes for which a retry would fail in the same way. */
const NON_RETRYABLE_CODES = ["BAD_INPUT", "BAD_PICTURE", "NOT_FOUND"];

type Props<Data> = { query: QueryState<Data>; children: (data: Data) => ReactNode };

/** Renders the error of `query`, a loading indicator, or `children(query.data)`. */
export function QueryResult<Data>({ query, children }: Props<Data>) {
  const isNonRetryable =
    query.error instanceof ApiError && NON_RETRYABLE_CODES.includes(query.error.code);
  if (query.error)
    return (
      <ErrorMessage error={query.error} onRetry={isNonRetryable ? undefined : invalidateQueries} />
    );
  return query.data === undefined ? <LoadingIndicator /> : children(query.data);
}

export function LoadingIndicator() {
  return (
    <p className="loading" role="status">
      Loading…
    </p>
  );
}

export function ErrorMessage({ error, onRetry }: { error: Error; onRetry?: () => void }) {
  return (
    <p className="error" role="alert">
      <span>
        <FormattedText text={error.message} />
      </span>
      {onRetry && (
        <button type="button" onClick={onRetry}>
          Try again
        </button>
      )}
    </p>
  );
}

/** Renders a message in place of the page content. */
export function PageMessage({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="message">
      <PageHeading>{title}</PageHeading>
      <p>{children}</p>
    </div>
  );
}

/** Renders the page's `<h1>` and sets the document title. */
export function PageHeading({ children }: { children: string }) {
  return (
    <>
      <title>{`${children} · Paragone`}</title>
      <h1>{children}</h1>
    </>
  );
}

/** Renders a server message, with backtick-delimited spans as `<code>`. */
export function FormattedText({ text }: { text: string }) {
  return text
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 ? <code key={part}>{part}</code> : part));
}
