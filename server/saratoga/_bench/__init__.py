"""`saratoga bench`: starts its own servers and Redis on loopback, and measures them."""
