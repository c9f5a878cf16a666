"""Talking to Redis, whether one server, Sentinel or a cluster. It knows nothing of races."""
