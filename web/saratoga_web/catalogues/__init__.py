"""Keeps the catalogues in step with the sources. It needs a checkout, and is not in the wheel."""
