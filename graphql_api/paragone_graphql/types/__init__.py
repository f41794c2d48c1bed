"""GraphQL types. Each describes a `Collection` result, which resolvers return unconverted."""
