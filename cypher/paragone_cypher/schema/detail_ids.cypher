// Detail ids are unique.
CREATE CONSTRAINT detail_ids IF NOT EXISTS FOR (detail:Detail) REQUIRE detail.id IS UNIQUE
