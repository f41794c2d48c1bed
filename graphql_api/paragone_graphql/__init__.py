"""The GraphQL schema and the ASGI application that serves it."""
