"""The pages, and the routes about the server itself."""
