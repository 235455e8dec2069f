"""A guesser's figures, by the rules that score a person, and the play that they are set beside."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from guessbot.engine.guessing import Guessing
from guessbot.engine.programs.findings import Findings
from guessbot.engine.programs.tasks import Assignment
from guessbot.engine.search import trace, worst_case
from guessbot.engine.skill import par, skill, stars_for
from guessbot.engine.span import Move
from guessbot.engine.twists import BestPlay


def scored(findings: Findings, wins: Mapping[int, tuple[Move, ...]]) -> Findings:
    """With the figures of these games, given by their secrets."""
    span, twist = findings.assignment.secrets, findings.assignment.twist
    games = {secret: Guessing(span, secret, moves, twist) for secret, moves in wins.items()}
    tries = tuple(games[n].tries if n in games else None for n in range(span.low, span.high + 1))
    weights = {game: twist.weight(span, secret) for secret, game in games.items()}
    total = sum(weights.values())
    if not total:
        return replace(findings, tries=tries)
    waste = sum((weight * skill(game).waste for game, weight in weights.items()), Fraction(0))
    share = waste / total / perfect_mean(findings.assignment)
    return replace(
        findings,
        tries=tries,
        mean=Fraction(sum(weight * game.tries for game, weight in weights.items()), total),
        stars=stars_for(share),
    )


def perfect_mean(assignment: Assignment) -> Fraction:
    span = assignment.secrets
    return par(Guessing(span, span.low, twist=assignment.twist))


def perfect_worst(assignment: Assignment) -> int:
    if assignment.twist.skewed:
        return BestPlay(assignment.twist, assignment.secrets).most_tries()
    return worst_case(assignment.secrets.size)


def halving_tries(assignment: Assignment) -> list[int]:
    """For each secret from the lowest."""
    span = assignment.secrets
    return [
        sum(assignment.twist.price(row.answer) for row in trace(span, secret))
        for secret in range(span.low, span.high + 1)
    ]
