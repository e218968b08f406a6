"""Replays and screens the results on one deal."""

from collections.abc import Iterable
from dataclasses import asdict
from http import HTTPStatus

from spider.audit.checks import Fault, Terms, commitment_faults, rebuilt, repeats, replay_faults
from spider.client import ApiError, BadAnswer, Client, Entry
from spider.client.records import Deal, Finding, FindingPage
from spider.errors import IllegalMove
from spider.screen import Screening, screen

_WITHHELD = (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)


class ResultsAudit:
    """`replay` checks each of `results`, and `screen` each of `findings`."""

    deal: Deal
    name: str

    def __init__(self, client: Client) -> None:
        self._client = client
        self._terms: Terms | None = None
        self.faults: list[Fault] = []
        self.results: list[Entry] = []
        #: Players who are said to have been taken out of the standings. That is not a fault.
        self.struck: list[str] = []
        #: The results that the server says it held, and why. That is not a fault either.
        self.findings: list[Finding] = []
        #: By game, what `screen` has found here in those games' moves.
        self.screenings: dict[str, Screening] = {}

    def finish(self) -> None:
        """Replay and screen everything."""
        for result in self.results:
            self.replay(result)
        for finding in self.findings:
            self.screen(finding)

    def _check_deal(self, signs: Iterable[FindingPage], commitment: str | None) -> None:
        self.findings = _findings(signs)
        self.faults += repeats(self.results)
        self.faults += commitment_faults(self.deal, commitment)
        self._start = rebuilt(self.deal)

    def replay(self, entry: Entry) -> None:
        try:
            replay = self._client.replay(entry.game or "")
        except (ApiError, BadAnswer) as error:
            if isinstance(error, ApiError) and error.status not in _WITHHELD:
                raise
            faults = [Fault("replay", f"the replay cannot be had: {error}")]
        else:
            faults = list(replay_faults(entry, replay, self._start, self._terms))
        self.faults += [Fault(fault.kind, f"{entry.player}: {fault.message}") for fault in faults]

    def screen(self, finding: Finding) -> None:
        """Screen a held game's moves again, here. The other signs need more than its moves."""
        if self._start is not None:
            try:
                moves = self._client.replay(finding.game).moves
                self.screenings[finding.game] = screen(self._start, moves)
            except (ApiError, BadAnswer, IllegalMove) as error:
                if isinstance(error, ApiError) and error.status not in _WITHHELD:
                    raise
                unchecked = f"{finding.player}: the held game cannot be replayed: {error}"
                self.faults.append(Fault("replay", unchecked))

    def to_json(self) -> dict[str, object]:
        return {
            "contest": self.name,
            "passed": not self.faults,
            "deal": self.deal.json,
            "results": len(self.results),
            "struck": self.struck,
            "signs": [self._finding_json(finding) for finding in self.findings],
            "faults": [asdict(fault) for fault in self.faults],
        }

    def _finding_json(self, finding: Finding) -> dict[str, object]:
        here = self.screenings.get(finding.game)
        return {**finding.json, "screened_here": here.to_json() if here else None}


def _findings(pages: Iterable[FindingPage]) -> list[Finding]:
    try:
        return [finding for page in pages for finding in page.entries]
    except ApiError as error:
        if error.status != HTTPStatus.NOT_FOUND:
            raise
        return []  # a server that screens nothing has no such route
