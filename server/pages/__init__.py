"""The pages of the site. Each is a shell that its script fills from the API."""
