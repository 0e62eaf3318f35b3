"""Drafts by the curator's own model: the request, the checks of its answer, and the server."""
