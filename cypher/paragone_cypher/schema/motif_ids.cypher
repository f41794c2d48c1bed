// Motif ids are unique.
CREATE CONSTRAINT motif_ids IF NOT EXISTS FOR (motif:Motif) REQUIRE motif.id IS UNIQUE
