// Return the current edition number and review revision.
// A commit becomes visible piece by piece, so the revision is read from the reviews themselves.
MATCH (edition:Edition {home: $home})
OPTIONAL CALL () {
  MATCH (review:Review) WHERE review.revision > 0
  RETURN review.revision AS revision ORDER BY revision DESC LIMIT 1
}
RETURN edition.number AS number, coalesce(revision, 0) AS revision
