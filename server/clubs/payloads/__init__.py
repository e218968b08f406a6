"""What members are shown of their club: names, counts and times, never a card or a move."""
