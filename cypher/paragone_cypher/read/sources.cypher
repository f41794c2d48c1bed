// Return each source's biographies and documented influences.
MATCH (source:Source)
RETURN source.data AS data
ORDER BY source.location
