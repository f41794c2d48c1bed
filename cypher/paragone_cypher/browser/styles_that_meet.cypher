// Which pairs of styles have the most visual links between them?
MATCH (one:Style)<-[:IN_STYLE]-()-[:HAS_LINK]->(link:Link)-[:TO]->()-[:IN_STYLE]->(other:Style)
WHERE one <> other
RETURN one.name AS style, other.name AS linksTo, count(link) AS links,
       round(avg(link.distance), 3) AS distance
ORDER BY links DESC, style, linksTo
LIMIT 25
