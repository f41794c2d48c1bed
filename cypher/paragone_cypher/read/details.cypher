// Every detail, with the ids of its painting and its motif.
MATCH (detail:Detail)
RETURN detail.id AS id,
       head([(painting:Painting)-[:HAS_DETAIL]->(detail) | painting.id]) AS painting,
       head([(detail)-[:SHOWS]->(motif:Motif) | motif.id]) AS motif,
       detail.x AS x, detail.y AS y, detail.width AS width, detail.height AS height
