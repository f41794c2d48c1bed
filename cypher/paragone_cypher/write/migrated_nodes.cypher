// Set the upgraded properties of existing nodes.
UNWIND $rows AS row
MATCH (node) WHERE elementId(node) = row.elementId
SET node += row.properties
