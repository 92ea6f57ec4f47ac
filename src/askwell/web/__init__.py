"""The page of `askwell serve`: a JSON route for each thing it shows, and static files that need no build."""

from askwell.web.app import create_app

__all__ = ["create_app"]
