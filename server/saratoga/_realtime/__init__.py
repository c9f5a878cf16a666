"""Players' and spectators' WebSockets."""
