// Upsert artists with their centrality scores, and return their element ids.
// Edges are created by element id, because an index seek scans all of its transaction's writes.
UNWIND $rows AS row
MERGE (artist:Artist {id: row.id})
SET artist += row
RETURN [artist.id, elementId(artist)]
