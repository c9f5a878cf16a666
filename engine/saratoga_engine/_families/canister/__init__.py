"""Canister and its relatives: the whole deck face up in eight columns, and nothing else."""
