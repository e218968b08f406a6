"""`spider audit`."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from spider.cli import options
from spider.cli.output import ExitStatus, counted, note_waits, print_json, print_line, progress_bar
from spider.cli.searches import warm_up

if TYPE_CHECKING:
    from spider.audit.results import ResultsAudit


def audit(
    url: Annotated[
        str,
        typer.Argument(
            metavar="URL", help="A finished challenge or tournament, or a closed daily."
        ),
    ],
    commitment: Annotated[
        str | None, typer.Option(metavar="HEX", help="The commitment as you saw it before play.")
    ] = None,
    as_json: options.AsJson = False,
    token: Annotated[
        str | None, typer.Option(metavar="T", help="A member's, for a club's tournament.")
    ] = None,
) -> None:
    """Check a contest from outside: its deal, every result and the ranking. Exits 1 on a fault."""
    from spider.audit import Audit, TournamentAudit
    from spider.client import Client
    from spider.client.addresses import TournamentLink, contest_link

    note_waits()
    link = contest_link(url)
    with Client(link.server, token) as client:
        check = (
            TournamentAudit(client, link.id, commitment)
            if isinstance(link, TournamentLink)
            else Audit(client, link, commitment)
        )
        parts: Sequence[ResultsAudit] = (
            check.rounds if isinstance(check, TournamentAudit) else [check]
        )
        _replay_and_screen(parts)
    if as_json:
        print_json(check.to_json())
    else:
        for part in parts:
            _tell_of(part, named=part is not check)
        if check.faults:
            print_line("\n".join(f"{fault.kind}: {fault.message}" for fault in check.faults))
            print_line(f"{check.name} FAILS the audit: {counted(len(check.faults), 'fault')}.")
        else:
            right = "The ranking is" if isinstance(check, Audit) else "The rankings and points are"
            print_line(f"{right} right.\n{check.name} passes the audit.")
    if check.faults:
        raise typer.Exit(ExitStatus.FAILED)


def _replay_and_screen(parts: Sequence["ResultsAudit"]) -> None:
    from spider import screen

    results = [(part, result) for part in parts for result in part.results]
    findings = [(part, finding) for part in parts for finding in part.findings]
    with progress_bar("Replaying", len(results)) as advance:
        for part, result in results:
            part.replay(result)
            advance()
    if findings:
        warm_up(screen.warm_up)
    with progress_bar("Screening", len(findings)) as advance:
        for part, finding in findings:
            part.screen(finding)
            advance()


def _tell_of(part: "ResultsAudit", *, named: bool) -> None:
    lines = list(_signs_in_words(part))
    if part.struck:
        by = "" if named else " by the operator"
        lines.append(f"Taken out of the standings{by}, so not checked: {', '.join(part.struck)}")
    if not part.faults:
        sealed = part.deal.number is None
        lines.append("The secret matches the commitment." if sealed else "The deal is an open one.")
        lines.append(
            f"{counted(len(part.results), 'result')} replayed on the rebuilt deal, as listed."
        )
    for line in lines:
        print_line(f"{part.name}: {line}" if named else line)


def _signs_in_words(check: "ResultsAudit") -> Iterator[str]:
    for finding in check.findings:
        outcome = "" if finding.review == "held" else f", and then {finding.review}"
        yield f"{finding.player}'s game {finding.game} was held for review{outcome}:"
        yield from (f"  {sign.kind}: {sign.message}" for sign in finding.signs)
        if here := check.screenings.get(finding.game):
            kinds = " and ".join(sorted({sign.kind for sign in here.signs})) or "no sign"
            yield f"  Screened here, its moves alone show: {kinds}."
