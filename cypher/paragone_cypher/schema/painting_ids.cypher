// Painting ids are unique.
CREATE CONSTRAINT painting_ids IF NOT EXISTS FOR (painting:Painting) REQUIRE painting.id IS UNIQUE
