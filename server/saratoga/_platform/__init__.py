"""What any realtime server needs: Redis, HTTP, sockets, jobs and limits. It knows no solitaire."""
