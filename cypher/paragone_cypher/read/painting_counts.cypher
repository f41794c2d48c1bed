// Count the Painting nodes and the links between them.
RETURN COUNT { (:Painting) } AS paintings,
       COUNT { (:Painting)-[:HAS_LINK]->(:Link)-[:TO]->(:Painting) } AS links
