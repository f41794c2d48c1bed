// Return the properties of the Edition node.
MATCH (edition:Edition {home: $home})
RETURN properties(edition) AS edition
