web: python -m saratoga serve --host 0.0.0.0 --ephemeral-disk
