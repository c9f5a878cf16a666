"""A real-time solitaire race server.

The public Python API is `saratoga.client`. Every name that starts with an underscore is private.
"""
