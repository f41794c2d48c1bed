// Fragments shared by several pages. Codegen appends each one to the queries that spread it.
import { graphql } from "../generated";

graphql(`
  fragment ArtistSummary on Artist { id name born died }
`);

graphql(`
  fragment ImageFields on Image { url width height }
`);

graphql(`
  fragment BoxFields on Box { x y width height }
`);

graphql(`
  fragment PaintingSummary on Painting {
    id title date
    makers { name attribution artist { id } }
    small: image(width: 400) { ...ImageFields }
    medium: image(width: 640) { ...ImageFields }
  }
`);

graphql(`
  fragment LargePainting on Painting {
    ...PaintingSummary
    large: image(width: 1024) { ...ImageFields }
    extraLarge: image(width: 2560) { ...ImageFields rights credit }
  }
`);

graphql(`
  fragment PageInfoFields on PageInfo { hasNextPage endCursor }
`);

graphql(`
  fragment PaintingPage on PaintingConnection {
    totalCount pageInfo { ...PageInfoFields } edges { node { ...PaintingSummary } }
  }
`);

graphql(`
  fragment MatchPage on MatchConnection {
    totalCount notice pageInfo { ...PageInfoFields } edges { percentile node { ...PaintingSummary } }
  }
`);
