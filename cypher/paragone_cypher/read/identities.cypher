// Return the identity assigned to each artist id, before merge and split reviews are applied.
MATCH (identity:Identity)
RETURN identity.data AS data
ORDER BY identity.id
