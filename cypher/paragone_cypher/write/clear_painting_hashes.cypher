// Clear every painting's content hash, so that the next sync rewrites its node and links.
MATCH (painting:Painting)
CALL (painting) { REMOVE painting.stamp } IN TRANSACTIONS OF 10000 ROWS
