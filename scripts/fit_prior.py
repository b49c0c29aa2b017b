"""Fit the prior's numbers to past puzzles, and write them to the package's data.

python scripts/fit_prior.py HISTORY.csv

Only puzzles before HELD_OUT are read, so the later ones can judge the result.
"""

import dataclasses
import json
import sys

import numpy as np

from wordsieve.files.text import read_text
from wordsieve.nyt import prior
from wordsieve.nyt.importing import read_history

HELD_OUT = 1790
# An editor has chosen the answers since this puzzle. Before it they followed a fixed list.
FIRST_EDITED = 506
# The editor's taste drifts, so a puzzle counts half after this many days.
TASTE_HALF_LIFE = 400
# The strength of the pull of every effect towards zero, which the few repeats and new words need.
SHRINKAGE = {"unused": 2.0, "repeat": 1.0, "new": 0.25}
HALF_LIVES = (30, 60, 120, 240)


def choices(history, kind):
    """For each puzzle of one kind: the traits of the words on offer and of the one chosen."""
    original = prior.members("classic-answers")
    kinds = prior.past_of(HELD_OUT, history).kinds
    for day in range(FIRST_EDITED, HELD_OUT):
        if kinds.get(day) != kind:
            continue
        past = prior.past_of(day, history)
        if kind == prior.REPEAT:
            offered, traits = past.used, prior.age_traits(past.last_used)
        else:
            offered, traits = ~past.used & (original == (kind == prior.UNUSED)), prior.word_traits()
        table = np.column_stack(list(traits.values()))
        weight = 0.5 ** ((HELD_OUT - day) / TASTE_HALF_LIFE)
        yield list(traits), table[offered], table[prior.places()[history[day]]], weight


def fit_effects(history, kind):
    """The effects that make the chosen words likeliest: a conditional logit, by Newton's method."""
    days = list(choices(history, kind))
    names, shrinkage = days[0][0], SHRINKAGE[prior.KINDS[kind]]
    effects = np.zeros(len(names))
    for _ in range(25):
        slope, curvature = -shrinkage * effects, shrinkage * np.eye(len(names))
        for _, offered, chosen, weight in days:
            chances = np.exp(offered @ effects)
            chances /= chances.sum()
            spread = offered - chances @ offered
            slope += weight * (chosen - chances @ offered)
            curvature += weight * (spread.T * chances) @ spread
        step = np.linalg.solve(curvature, slope)
        effects += step / max(1, np.abs(step).max())
    return {name: round(float(effect), 3) for name, effect in zip(names, effects, strict=True)}


def fit_shares(kinds, era):
    """Each kind's share of an era's edited puzzles, with half a puzzle added so none is zero."""
    of_era = [
        kind for day, kind in kinds.items() if day >= FIRST_EDITED and prior.era_of(day) == era
    ]
    counts = np.bincount(of_era, minlength=len(prior.KINDS)) + 0.5
    return [round(float(share), 4) for share in counts / counts.sum()]


def surprise_at_kinds(kinds, model):
    """How badly the shares predict each edited puzzle's kind from the days before it."""
    days = list(kinds.items())
    return -sum(
        np.log(prior.recent_shares(day, dict(days[:index]), model)[kind])
        for index, (day, kind) in enumerate(days)
        if day >= FIRST_EDITED
    )


def fit(history):
    """The model, from the puzzles before HELD_OUT."""
    history = {day: answer for day, answer in history.items() if day < HELD_OUT}
    kinds = prior.past_of(HELD_OUT, history).kinds
    shares = {era: fit_shares(kinds, era) for era in ("before", "since")}
    effects = {name: fit_effects(history, kind) for kind, name in enumerate(prior.KINDS)}
    models = [prior.Model(half_life, shares, effects) for half_life in HALF_LIVES]
    return min(models, key=lambda model: surprise_at_kinds(kinds, model))


if __name__ == "__main__":
    fitted = fit(read_history(read_text(sys.argv[1]), sys.argv[1]).days)
    text = json.dumps(dataclasses.asdict(fitted), indent=2) + "\n"
    prior.MODEL_FILE.write_text(text, encoding="utf-8")
    print(text)
