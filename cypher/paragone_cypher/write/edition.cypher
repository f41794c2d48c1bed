// Update the Edition node, to activate a new edition or to set `activating`, `settled` or `details`.
MATCH (edition:Edition {home: $home})
SET edition += $edition
