"""Use cases: each reads the store, applies the rules of `_domain`, and writes."""
