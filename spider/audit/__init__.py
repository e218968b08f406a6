"""Checks a contest or a tournament from outside, trusting nothing that can be worked out again.

What cannot be is the server's clock, and whether a result was left off altogether.
"""

from spider.audit.checks import Fault
from spider.audit.contest import Audit, audit
from spider.audit.tournament import TournamentAudit, audit_tournament

__all__ = ["Audit", "Fault", "TournamentAudit", "audit", "audit_tournament"]
