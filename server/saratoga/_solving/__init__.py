"""Search never runs on the event loop. This package hands it to worker processes."""
