"""What every layer may use: errors, ids, settings, limits, logs, metrics and tasks."""
