import { useMemo, useSyncExternalStore } from "react";
import useSWR from "swr";
import useSWRInfinite from "swr/infinite";
import { executeOperation, type Operation } from "./client";

/** While a new result is loading, `data` holds the previous result. */
export type QueryState<Data> = { data: Data | undefined; error?: Error; isLoading: boolean };

type Connection = {
  totalCount: number;
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
};
export type PaginatedQueryState<Page> = QueryState<Page[]> & {
  loadMore: (() => void) | undefined;
  /** The failure of a page after the first. `data` keeps the loaded pages; `loadMore` retries. */
  loadMoreError: Error | undefined;
};

const SWR_OPTIONS = {
  keepPreviousData: true,
  revalidateIfStale: false,
  revalidateOnFocus: false,
  shouldRetryOnError: false,
};

let revision = 0;
const listeners = new Set<() => void>();

/** Refetches all queries, because one review can change the result of any of them. */
export function invalidateQueries() {
  revision += 1;
  for (const listener of listeners) listener();
}

function subscribeToRevision(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

const useRevision = () => useSyncExternalStore(subscribeToRevision, () => revision);

/** Runs a cached query. Sends no request if `variables` is null. */
export function useQuery<Data, Variables extends object>(
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables> | null,
): QueryState<Data> {
  const key = [operation, variables, useRevision()];
  const { data, error, isLoading } = useSWR(
    variables && key,
    variables && (() => executeOperation(operation, variables)),
    SWR_OPTIONS,
  );
  return { data: variables ? data : undefined, error, isLoading };
}

/** Loads the pages of the Relay connection that `selectConnection` extracts from each result. */
export function usePaginatedQuery<Data, Variables extends object, Page extends Connection>(
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
  selectConnection: (data: Data) => Page | undefined,
): PaginatedQueryState<Page> {
  const key = [operation, variables, useRevision()];
  const { data, error, isValidating, size, setSize } = useSWRInfinite(
    (_, previousData: Data | null) => ({
      key,
      after: previousData && selectConnection(previousData)?.pageInfo.endCursor,
    }),
    ({ after }) => executeOperation(operation, { ...variables, after }),
    { ...SWR_OPTIONS, revalidateFirstPage: false },
  );
  // biome-ignore lint/correctness/useExhaustiveDependencies: `selectConnection` is an equivalent new closure on each render
  const pages = useMemo(
    () => data?.flatMap((pageData) => selectConnection(pageData) ?? []),
    [data],
  );
  const loadMoreError = pages?.length && size > pages.length ? error : undefined;
  const hasMore = pages?.at(-1)?.pageInfo.hasNextPage && !isValidating && (!error || loadMoreError);
  const loadMore = hasMore ? () => setSize(pages.length + 1) : undefined;
  return {
    data: pages,
    error: loadMoreError ? undefined : error,
    isLoading: isValidating,
    loadMore,
    loadMoreError,
  };
}
