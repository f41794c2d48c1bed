// Review ids are unique.
CREATE CONSTRAINT review_ids IF NOT EXISTS FOR (review:Review) REQUIRE review.id IS UNIQUE
