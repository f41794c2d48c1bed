// Record $home as the owner of an empty database, and clear the flag that a killed writer left.
MERGE (edition:Edition {home: $home})
ON CREATE SET edition.number = 0, edition.revision = 0, edition.settled = true
SET edition.homePath = $homePath
REMOVE edition.activating
