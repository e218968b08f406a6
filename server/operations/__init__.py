"""What an operator does and watches: the admin, audits, backups, clean-up and metrics."""
