"""A review in the terminal."""

from wordsieve.cli.render.board import show_share
from wordsieve.cli.render.screen import Screen, percent
from wordsieve.coach.reviews import Review, shown
from wordsieve.errors import counted
from wordsieve.rules.tiles import Row


def show_review(screen: Screen, review: Review) -> None:
    """Each turn judged, the solver's game, and the summary to share."""
    screen.say(f"Review of {review.title}\n", style="dim")
    for number, turn in enumerate(review.turns, 1):
        scores = f"  skill {shown(turn.skill)}, luck {shown(turn.luck)}"
        several = len(review.answers) > 1
        row = turn.guess if several else screen.row(Row(turn.guess, turn.tiles))
        solves = f"  solves board {turn.solves}" * bool(several and turn.solves)
        screen.say((f"{number} ", "dim"), row, (scores, "bold"), solves)
        screen.say(
            f"  {counted(turn.before, 'word')} in {counted(len(turn.groups), 'group')} "
            f"(largest {turn.groups[0]:,}), {turn.remaining:,} left. "
            f"Expected {turn.bits_expected:.1f} bits, gained {turn.bits_gained:.1f}."
        )
        if turn.best == turn.guess:
            screen.say("  No guess was better.")
        else:
            cost = "under 0.01" if turn.cost < 0.005 else f"{turn.cost:.2f}"
            risk = f", and a {percent(turn.risk)} greater chance of losing" * (turn.risk >= 0.001)
            screen.say("  Best was ", (turn.best, "bold"), f": yours cost {cost} guesses{risk}.")
        if turn.standing:
            screen.say(f"  {turn.standing}", style="dim")
        if turn.ignored:
            screen.say(f"  It could not win: the answer {', '.join(turn.ignored)}.", style="dim")
        screen.say()
    ending = f"Solved in {len(review.turns)}" if review.won else f"The answer was {review.answer}"
    ending = (
        ending
        if review.finished
        else "Unfinished" + f", against {review.answer}" * bool(review.answer)
    )
    screen.say(f"{ending}. Skill {shown(review.skill)}, luck {shown(review.luck)}.", style="bold")
    screen.say()
    screen.say("The solver would have played:")
    for row in review.solver:
        screen.say("  ", row if isinstance(row, str) else screen.row(row))
    screen.say()
    show_share(screen, review.share)
