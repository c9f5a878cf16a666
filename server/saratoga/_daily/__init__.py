"""The daily deal, and its tables for a day, a week and a month."""
