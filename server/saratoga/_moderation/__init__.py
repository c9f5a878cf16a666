"""Reports, the queue of what awaits a moderator, and what moderators do about it."""
