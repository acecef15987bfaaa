"""One game on the screen, from its commitment to its result."""

from functools import partial
from typing import TYPE_CHECKING

import pygame

from bardice.cups import SimulatedCup
from bardice.engine import Feat, Lie, Note
from bardice.kiosk.play import asides, prompt
from bardice.kiosk.play.banners import draw_ruling, fill_the_screen
from bardice.kiosk.play.decision import Decision
from bardice.kiosk.play.heading import draw_heading
from bardice.kiosk.play.napkin import Napkin, WholeSheet
from bardice.kiosk.play.peek import Peek
from bardice.kiosk.play.places import Player
from bardice.kiosk.play.prompt import Prompt, draw_prompt, prompt_for
from bardice.kiosk.play.result import draw_result, spaced
from bardice.kiosk.play.staging import Bell, Counting, Cue, Rolling, Shout, Staging
from bardice.kiosk.play.tableau import CALL_HEIGHT, Tableau
from bardice.kiosk.toolkit import Box, Canvas, Choice, Noise, Stance, buttons, theme
from bardice.kiosk.toolkit.theme import GAP
from bardice.table import Earned, Ended, News, Referee, SeatState

if TYPE_CHECKING:
    from bardice.kiosk.loop import Kiosk

_FEATS = {Feat.FIVE_ACES: "Five aces!", Feat.FIVE_SIXES: "Five sixes!"}


class Showing:
    def __init__(self, kiosk: "Kiosk", game: Referee) -> None:
        self._kiosk, self.game = kiosk, game
        self._staging = Staging(game.state.view)
        self._decision: Decision | None = None
        self._rung: Cue | None = None
        self.follow()

    @property
    def _hero(self) -> SeatState | None:
        """Whom the prompt speaks to: a person before the house, and one who can act first."""
        asked = [seat for seat in self.game.state.seats if seat.asked]
        return min(asked, key=lambda seat: (seat.computer, seat.dark, seat.lost), default=None)

    def follow(self) -> None:
        view, hero, kiosk = self.game.state.view, self._hero, self._kiosk
        moved = len(view.moves) != len(self._staging.view.moves)
        self._staging.follow(view, kiosk.now, calm=kiosk.table.settings.house.reduced_motion)
        question = view.question(hero.seat) if hero and not hero.computer else None
        if not question:
            self._decision = None
        elif moved or not self._decision or self._decision.question.seat != question.seat:
            self._decision = Decision(self.game, question)

    def hear(self, news: News) -> None:
        now = self._kiosk.now
        if isinstance(news, Earned):
            self._staging.ring(Bell(_FEATS[news.feat], news.text), now)
        elif isinstance(news, Ended) and self.game.state.verdict:
            self._staging.shout(self.game.state.verdict, now)
        if self._staging.ends_at > now:
            self._kiosk.hold_the_house(self._staging.ends_at - now)

    def tick(self) -> None:
        cue = self._staging.cue(self._kiosk.now)
        if cue and isinstance(cue.moment, Bell) and cue != self._rung:
            self._rung = cue
            self._kiosk.speaker.play(Noise.BELL)

    def key(self, key: int) -> bool:
        """B is the button of the simulated cup whose turn it is, and P peeks into it."""
        hero = self._hero
        cup = self._simulated(hero) if hero else None
        if hero and cup and key == pygame.K_b:
            cup.press()
        elif hero and key == pygame.K_p and self._can_peek(hero):
            self._peek(hero)
        else:
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        state, staging = self.game.state, self._staging
        cue = staging.cue(canvas.now)
        moment = cue.moment if cue else None
        suspense = isinstance(moment, Rolling | Counting)
        tableau = self._tableau(canvas.now, settled=not suspense)
        bar, felt = draw_heading(canvas, self._kiosk, self.game).cut_bottom(prompt.HEIGHT, GAP)
        sheet, stage = tableau.draw_sheets(canvas, felt)
        if sheet and not cue:
            canvas.target("Scoresheet", sheet, self._open_sheet)
        if state.over and not cue:
            self._draw_ending(canvas, stage, bar, None if sheet else tableau)
        else:
            self._draw_stage(canvas, stage, tableau, settled=not suspense)
            self._draw_bar(canvas, bar, settled=not suspense)
        if isinstance(moment, Shout | Bell):
            fill_the_screen(canvas, moment)
        if cue:
            canvas.redraw_at(cue.end)
        if state.vote:
            asides.draw_vote(canvas, self._kiosk, self.game, state, state.vote)
        elif isinstance(moment, Shout | Bell):
            canvas.target("Go on", canvas.box, self._go_on, key=pygame.K_SPACE, primary=True)

    def _go_on(self) -> None:
        self._staging.skip(self._kiosk.now)

    def _tableau(self, now: int, *, settled: bool) -> Tableau:
        staging, decision = self._staging, self._decision
        picking = decision.picking(settled=settled) if decision else None
        return Tableau(
            staging.shown(now),
            [self._player(seat, settled=settled) for seat in self.game.state.seats],
            staging.tumbles,
            {decision.question.seat: picking} if decision and picking else {},
            {seat: at for seat, at in staging.lifted_at().items() if at <= now},
        )

    def _draw_stage(self, canvas: Canvas, box: Box, tableau: Tableau, *, settled: bool) -> None:
        state = self.game.state
        call, box = box.cut_top(CALL_HEIGHT)
        if state.no_roll:
            tip = f"{state.no_roll.name}: {state.no_roll.tip}"
            draw_ruling(canvas, call, state.no_roll.text, tip)
        elif state.overrule and settled:
            draw_ruling(canvas, call, state.overrule)
        elif state.view.moves:
            tableau.draw_call(canvas, call)
        else:
            self._draw_opening(canvas, call, tableau)
        height = self._decision.pad_height(box) if self._decision else 0
        pad, box = box.cut_bottom(height, 6 if height else 0)
        advice = self._advice() if settled else []
        if tableau.view.notes or advice or box.h > 200:
            box = tableau.draw_notes(canvas, box, advice)
        tableau.draw_places(canvas, box)
        if self._decision and settled:
            self._decision.draw_pad(canvas, pad)

    def _draw_opening(self, canvas: Canvas, box: Box, tableau: Tableau) -> None:
        words = f"The dice are sealed before the first throw:\n{spaced(self.game.state.commitment)}"
        canvas.text(words, box, 14, theme.MUTED, lines=3, least=11)

    def _advice(self) -> list[Note]:
        coaching = self.game.state.coaching
        if not coaching:
            return []
        chance = "" if coaching.chance is None else f" · wins {coaching.chance:.0%}"
        return [Note("Coach", coaching.text + chance)]

    def _draw_bar(self, canvas: Canvas, bar: Box, *, settled: bool) -> None:
        state, hero = self.game.state, self._hero
        together = len(state.view.waiting) > 1 or (hero and not state.view.row(hero.seat))
        if trouble := self._kiosk.table.cups.trouble:
            draw_prompt(canvas, bar, Prompt("The cups", trouble, alarm=True), None, [])
        elif hero and (settled or (together and hero.live and self._still_throwing(hero))):
            words = prompt_for(state, hero, simulated=bool(self._simulated(hero)))
            player = self._player(hero, settled=True, peeks=False)
            draw_prompt(canvas, bar, words, player, self._choices(hero))
        else:
            draw_prompt(canvas, bar, Prompt("", ""), None, [])

    def _still_throwing(self, hero: SeatState) -> bool:
        """Where all throw at once, one player's tumble keeps nobody else waiting."""
        return hero.seat in self._staging.shown(self._kiosk.now).waiting

    def _choices(self, hero: SeatState) -> list[Choice]:
        cup, game = self._simulated(hero), self.game
        if game.state.spare_for is not None:
            return [Choice("Cancel", partial(game.call_for_spare, None))]
        if hero.lost or hero.flat:
            choices = [
                Choice("Change cup", partial(asides.change_cup, self._kiosk, game, hero.seat))
            ]
        elif hero.dark and cup:
            choices = [Choice("Press its button", cup.press, note="or B")]
        else:
            choices = [Choice("Peek", partial(self._peek, hero))] * self._can_peek(hero)
        return choices + (self._decision.buttons() if self._decision else [])

    def _draw_ending(self, canvas: Canvas, stage: Box, bar: Box, tableau: Tableau | None) -> None:
        if tableau:
            stage, beside = stage.cut_right(300, GAP)
            call, beside = beside.cut_top(CALL_HEIGHT)
            tableau.draw_call(canvas, call)
            tableau.draw_places(canvas, beside)
        draw_result(canvas, stage, self.game.state)
        if doors := self._kiosk.doors:
            buttons(canvas, bar.inset(0, 4), doors.next_steps(), most=260)

    def _open_sheet(self) -> None:
        state = self.game.state
        napkin = Napkin(state.view.sheets[-1], [seat.colour for seat in state.seats])
        self._kiosk.push(WholeSheet(self._kiosk, napkin))

    def _player(self, seat: SeatState, *, settled: bool, peeks: bool = True) -> Player:
        live = Stance.LIVE if seat.live and settled else Stance.UPRIGHT
        stance = Stance.SHAKING if seat.shaking and (seat.asked or not seat.shared) else live
        trouble = "cup lost" if seat.lost else "battery flat" if seat.flat else ""
        tap = grip = None
        if seat.live and seat.waiver:
            tap = partial(self.game.touch, seat.seat)
        elif seat.live and seat.cup:
            grip = self._kiosk.hands.grip(seat.cup)
        elif peeks and self._can_peek(seat):
            tap = partial(self._peek, seat)
        return Player(seat.name, seat.colour, stance, trouble, tap, grip)

    def _simulated(self, seat: SeatState) -> SimulatedCup | None:
        return self._kiosk.table.cups.simulated(seat.cup) if seat.cup else None

    def _can_peek(self, seat: SeatState) -> bool:
        view = self.game.state.view
        hidden = any(die.lie is Lie.UNSEEN for row in view.rows for die in row.dice)
        held = not seat.shared or (seat.asked and not seat.dark)
        return hidden and held and not view.spent and self._simulated(seat) is not None

    def _peek(self, seat: SeatState) -> None:
        if cup := self._simulated(seat):
            self._kiosk.push(Peek(self._kiosk, seat.name, cup))
