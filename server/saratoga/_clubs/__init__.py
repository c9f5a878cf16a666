"""Private groups, with their own daily deal, seasons and tournaments."""
