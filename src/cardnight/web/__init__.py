"""Routes, the socket, templates and static files."""
