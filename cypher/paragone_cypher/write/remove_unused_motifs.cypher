// Delete the motifs that no detail shows.
MATCH (motif:Motif) WHERE NOT (motif)<-[:SHOWS]-()
DETACH DELETE motif
