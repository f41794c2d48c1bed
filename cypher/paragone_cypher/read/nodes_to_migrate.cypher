// Every node with the label $label, with the properties that Paragone may have written.
// Properties of other types, which only users can have set, are left out and stay unchanged.
// The versions of a record are returned oldest first.
MATCH (node:$($label))
WITH node ORDER BY node.since
RETURN elementId(node) AS elementId,
       [key IN keys(node)
        WHERE node[key] IS :: STRING | INTEGER | BOOLEAN | LIST<STRING>
        | [key, node[key]]] AS properties
