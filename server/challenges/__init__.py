"""Head-to-head play: races, challenge links, quick pairing and ratings."""
