// Lock the Edition node until this transaction ends, to serialise activations and reviews.
MATCH (edition:Edition {home: $home})
SET edition.lock = true
REMOVE edition.lock
RETURN properties(edition) AS edition
