// Delete the styles that have no paintings.
MATCH (style:Style)
WHERE NOT EXISTS { (style)<-[:IN_STYLE]-() }
DETACH DELETE style
