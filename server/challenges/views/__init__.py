"""The REST routes of challenges, by topic."""
