"""Accounts: names, tokens, bans and deletion."""
