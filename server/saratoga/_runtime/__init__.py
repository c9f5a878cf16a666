"""Running a server: wiring, the process, its supervisor and the embedded Redis."""
