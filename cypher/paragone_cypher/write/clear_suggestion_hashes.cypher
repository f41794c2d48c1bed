// Clear every suggestion's content hash, so that the next edition rewrites its edge.
MATCH ()-[edge:MAY_BE_INFLUENCED_BY]->()
CALL (edge) { REMOVE edge.stamp } IN TRANSACTIONS OF 10000 ROWS
