"""Print the schema: `python -m paragone_graphql > schema.graphql`."""

from paragone_graphql.schema import schema

print(schema)
