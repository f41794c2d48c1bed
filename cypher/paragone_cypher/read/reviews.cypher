// Return every review, including undone ones.
MATCH (review:Review)
RETURN properties(review) AS review
