// Index reviews by the revision that last wrote them, so that readers load only the new ones.
CREATE INDEX review_revisions IF NOT EXISTS FOR (review:Review) ON (review.revision)
