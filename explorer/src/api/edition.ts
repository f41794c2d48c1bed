import { graphql } from "../generated";
import { useQuery } from "./queries";

const EDITION_QUERY = graphql(`
  query Edition {
    canReview user
    edition { paintingCount artistCount notices hasDetailIndex defaultLens lenses { name description } }
  }
`);

/** Fetches the edition once; all components share the result through the SWR cache. */
export function useEdition() {
  const { data } = useQuery(EDITION_QUERY, {});
  return { edition: data?.edition, canReview: data?.canReview, user: data?.user };
}
