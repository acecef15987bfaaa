"""The end of a game: who won, who owes what, and the seal to note down."""

from collections import defaultdict
from collections.abc import Sequence

from bardice.engine import Seats
from bardice.engine.talk import listing
from bardice.kiosk.toolkit import Box, Canvas, Material, Weight, theme
from bardice.ledger import State, Unit
from bardice.table import GameState, Owing

_MOST_DEBTS = 8


def headline(state: GameState) -> str:
    result = state.view.result
    if state.stage is not State.FINISHED or not result:
        return "Game voided" if state.stage is State.VOIDED else "Game abandoned"
    if state.verdict:
        return state.verdict

    def names(seats: Seats) -> str:
        return listing([state.seats[seat].name for seat in seats], "and")

    winners, losers = result.winners, result.losers
    if not winners and not losers:
        return "A wash"
    if len(state.seats) == 1 and state.view.scores[0] is not None:
        return f"{names((0,))} scores {state.view.scores[0]}"
    if winners and (len(winners) <= len(losers) or not losers):
        return f"{names(winners)} win{'s' * (len(winners) == 1)}"
    return f"{names(losers)} lose{'s' * (len(losers) == 1)}"


def debt_lines(state: GameState) -> list[tuple[str, str]]:
    """Each debt as words and an amount. Many equal debts of one player become one line."""
    if not state.debts:
        return [("Just for fun" if state.unit is Unit.FUN else "Nothing is owed", "")]
    names, money = [seat.name for seat in state.seats], state.talk.money
    alike: dict[tuple[int, int], list[Owing]] = defaultdict(list)
    for debt in state.debts:
        alike[debt.payer, debt.amount].append(debt)
    if len(state.debts) <= _MOST_DEBTS:
        return [(f"{names[d.payer]} owes {names[d.payee]}", money(d.amount)) for d in state.debts]
    return [
        (f"{names[payer]} owes {_payees(debts, names)}", money(amount))
        for (payer, amount), debts in alike.items()
    ]


def _payees(debts: Sequence[Owing], names: Sequence[str]) -> str:
    return names[debts[0].payee] if len(debts) == 1 else f"each of {len(debts)} others"


def spaced(digest: str) -> str:
    return " ".join(digest[at : at + 8] for at in range(0, len(digest), 8))


def draw_result(canvas: Canvas, box: Box, state: GameState) -> None:
    lines = debt_lines(state)
    plaque, napkin = box.cut_top(84 if len(lines) > 4 else 124, theme.GAP)
    canvas.plate(plaque, Material.BRASS)
    canvas.outline(plaque.inset(5), theme.ENGRAVED, 1, 5)
    words = plaque.inset(14, 8)
    canvas.text(
        headline(state), words, 56, theme.ENGRAVED, weight=Weight.BLACK, lines=3, elide=True
    )
    canvas.plate(napkin, Material.NAPKIN)
    seal, paper = napkin.inset(12, 8).cut_bottom(44 if box.w < 480 else 30)
    rows = paper.middle(h=44 * len(lines)).rows(len(lines))
    for (who, amount), row in zip(lines, rows, strict=True):
        owed, row = row.cut_right(row.w * 0.3 if amount else 0)
        align = "left" if amount else "centre"
        canvas.text(who, row, 28, theme.INK, weight=Weight.PEN, align=align, lines=2, elide=True)
        canvas.text(amount, owed, 32, theme.RED_INK, weight=Weight.BLACK, align="right")
    if state.seal:
        text = f"Game {state.id}, seal\n{spaced(state.seal)}"
        canvas.text(text, seal, theme.FINE, theme.PENCIL, hang="bottom", lines=3, least=10)
