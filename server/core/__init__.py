"""Plumbing that every app uses. Nothing here knows about Spider."""
