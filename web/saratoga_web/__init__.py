"""The site: pages, styles and scripts. Private to the server."""
