// Return every review that records a borrowing, including undone ones.
MATCH (review:Review {verdict: 'borrowing'})
RETURN properties(review) AS review
