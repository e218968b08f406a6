"""Changes to clubs, their members and the sums of their seasons."""
