"""The ways from one screen to another, and keeping the screen in step with the table."""

from functools import partial

from bardice.kiosk.dialog import Dialog
from bardice.kiosk.lobby.double import HerShake, PriceList
from bardice.kiosk.lobby.help import HowToPlay
from bardice.kiosk.lobby.home import Home
from bardice.kiosk.lobby.idle import Idle
from bardice.kiosk.lobby.seats import Seats
from bardice.kiosk.lobby.stopped import PlayStopped
from bardice.kiosk.lobby.tab import Tally
from bardice.kiosk.lobby.ways import and_play_on
from bardice.kiosk.loop import Kiosk
from bardice.kiosk.play import PlayScreen
from bardice.kiosk.screen import Screen
from bardice.kiosk.toolkit import Choice, Material
from bardice.ledger import LedgerDamaged, LedgerFault
from bardice.table import Failed, Referee

# Players who have stopped to talk should find their game as they left it.
_PATIENCE_MID_GAME = 5


class Lobby:
    def __init__(self, kiosk: Kiosk) -> None:
        self._kiosk, self._table = kiosk, kiosk.table
        self._shown: Referee | None = None
        self._desk: Screen | None = None  # the bartender's, while it is unlocked

    def open(self) -> None:
        kiosk, starting = self._kiosk, not self._kiosk.screens
        self._lock()
        floor = kiosk.screens[0] if kiosk.screens and self._table.game is self._shown else None
        self._shown = self._table.game
        kiosk.show(floor or (PlayScreen(kiosk) if self._shown else Home(kiosk)))
        if starting and (mistake := self._table.settings.mistake):
            text = f"{mistake}\n\nThe table has opened on the last good settings."
            kiosk.push(Dialog(kiosk, "A mistake in the settings", text))

    def tick(self) -> None:
        """Games also start and end with no touch, and her screen locks with none."""
        kiosk, table, house = self._kiosk, self._table, self._table.settings.house
        if self._desk not in kiosk.screens or kiosk.untouched_ms >= house.relock_seconds * 1000:
            self._lock()
        if table.game is not self._shown:
            self.open()
        if table.stopped and not isinstance(kiosk.top, PlayStopped):
            self.open()
            kiosk.push(PlayStopped(kiosk))
        elif not table.stopped and isinstance(kiosk.top, PlayStopped):
            kiosk.pop()
        elif kiosk.quiet_ms >= _PATIENCE_MID_GAME * house.idle_seconds * 1000:
            self._fall_idle()

    def hear(self, news: object) -> None:
        if isinstance(news, Failed):
            self.open()
            self._kiosk.push(Dialog(self._kiosk, "That game could not go on", news.text))

    def fault(self, error: LedgerFault) -> None:
        if isinstance(error, LedgerDamaged):
            self._kiosk.quit(error)
        elif not isinstance(self._kiosk.top, Dialog | PlayStopped):
            text = f"{error}\n\nNothing was changed. Please tell the bartender."
            self._kiosk.push(Dialog(self._kiosk, "That could not be written down", text))

    def double_or_nothing(self) -> None:
        self._lock()
        if not isinstance(self._kiosk.top, PriceList | HerShake):
            self._kiosk.push(PriceList(self._kiosk))

    def how_to_play(self) -> None:
        if game := self._table.game:
            view = game.state.view
            options = view.options if view.playing is view.game else view.playing.defaults
            self._kiosk.push(HowToPlay(self._kiosk, view.playing, options))

    def bartender(self) -> None:
        from bardice.kiosk.bartender import Desk, PinPad

        def unlock() -> None:
            self._desk = Desk(self._kiosk)
            self._kiosk.push(self._desk)

        self._lock()
        self._kiosk.push(PinPad(self._kiosk, unlock))

    def seats(self) -> None:
        self._kiosk.push(Seats(self._kiosk))

    def tab(self) -> None:
        self._kiosk.push(Tally(self._kiosk))

    def leave_game(self) -> None:
        self._table.games.leave()
        self.open()

    def idle(self) -> None:
        game = self._table.game
        if not game or game.state.over:
            self._fall_idle()

    def next_steps(self) -> list[Choice]:
        """What can follow a game that is over. The likeliest is brass."""
        sequels, house = self._table.sequels, self._table.settings.house
        offer, brass, hide = sequels.offer, Material.BRASS, Material.HIDE
        steps = []
        if lead := offer.lead:
            for first, label in ((True, "Go first"), (False, "Go last")):
                material = brass if first == lead.first else hide
                steps.append(
                    Choice(label, and_play_on(self._kiosk, partial(sequels.lead, first)), material)
                )
        if revenge := offer.revenge:
            title, note = revenge.game.title(house.salty), f"Win back {revenge.price}"
            steps.append(Choice(title, and_play_on(self._kiosk, sequels.revenge), note=note))
        if offer.rematch:
            steps.append(Choice("Play again", self._rematch, hide if offer.returns_to else brass))
        leave = (
            f"Back to {offer.returns_to.title(house.salty)}" if offer.returns_to else "Other game"
        )
        likeliest = all(step.material is hide for step in steps)
        return [Choice(leave, self.leave_game, brass if likeliest else hide), *steps]

    def _rematch(self) -> None:
        self._table.sequels.rematch()
        self.open()
        if self._table.double_or_nothing.waiting:
            self._kiosk.push(HerShake(self._kiosk))

    def _lock(self) -> None:
        desk, screens, self._desk = self._desk, self._kiosk.screens, None
        if desk:
            self._table.rack.watch(None)
            if desk in screens:
                self._kiosk.show(*screens[: screens.index(desk)])

    def _fall_idle(self) -> None:
        if isinstance(self._kiosk.top, Idle | PlayStopped):
            return
        if self._table.double_or_nothing.waiting:
            self._table.double_or_nothing.cancel()
        self.open()
        self._kiosk.push(Idle(self._kiosk))
