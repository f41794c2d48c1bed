// Return the reviews that were created or undone after $revision.
MATCH (review:Review)
WHERE review.revision > $revision
RETURN properties(review) AS review
