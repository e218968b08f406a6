"""Runs every search in a child process at low priority, where it can delay no move.

`run(work.hint, view, earlier)` is `work.hint(view, earlier)`, done there. The child has no Django
and no database, so it never holds a lock, and the parent never loads numba.
"""

from server.searches.process import SearchProcess

_process = SearchProcess()
run = _process.run
stop = _process.stop
