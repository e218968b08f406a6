"""Profiles, search, the inbox and listings. They read the kinds' records, and import no kind."""
