// Artist ids are unique.
CREATE CONSTRAINT artist_ids IF NOT EXISTS FOR (artist:Artist) REQUIRE artist.id IS UNIQUE
