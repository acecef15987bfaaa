"""The seats in the middle of a game: stepping away, coming back, and a spare for a dead cup."""

from functools import partial

from bardice.kiosk.lobby.bench import BENCH_HEIGHT, bench
from bardice.kiosk.lobby.slips import Slip, slips
from bardice.kiosk.lobby.ways import and_play_on
from bardice.kiosk.loop import Kiosk
from bardice.kiosk.screen import Screen
from bardice.kiosk.toolkit import Canvas, Choice, Material, Pages, button, cup, theme
from bardice.table import Referee, SeatState


class Seats(Screen):
    def __init__(self, kiosk: Kiosk) -> None:
        super().__init__(kiosk)
        self._pages = Pages()

    def draw(self, canvas: Canvas) -> None:
        stools, felt = self.frame(canvas, "Seats").cut_bottom(BENCH_HEIGHT, theme.GAP)
        bench(self.kiosk, canvas, stools)
        game = self.kiosk.table.game
        playing = game and not game.state.over
        lines = [self._slip(game, seat) for seat in game.state.seats] if game and playing else []
        slips(canvas, felt, self._pages, lines, "Touch a seat to name it, or to leave.")

    def _slip(self, game: Referee, seat: SeatState) -> Slip:
        kiosk = self.kiosk
        if seat.away:
            back = and_play_on(kiosk, partial(game.take_back, seat.seat))
            note = "The house is playing this seat" if seat.computer else "On a friend's cup"
            return Slip(seat.name, note, choices=[Choice("Take it back", back, Material.BRASS)])
        if seat.computer:
            return Slip(seat.name, "House player")
        spare = Choice("Spare cup", and_play_on(kiosk, partial(game.call_for_spare, seat.seat)))
        away = Choice("Step away", partial(kiosk.push, HandOver(kiosk, game, seat)))
        note = "The cup is lost" if seat.lost else "The cup is flat" if seat.flat else ""
        return Slip(seat.name, note, choices=[spare, away] if note else [away])


class HandOver(Screen):
    def __init__(self, kiosk: Kiosk, game: Referee, seat: SeatState) -> None:
        super().__init__(kiosk)
        self._game, self._seat = game, seat

    def draw(self, canvas: Canvas) -> None:
        kiosk, game, seat = self.kiosk, self._game, self._seat.seat
        row, felt = self.frame(canvas, f"Who throws for {self._seat.name}?").cut_bottom(72, 8)
        holders = {each.cup: each.name for each in reversed(game.state.seats) if not each.away}
        holders |= {stool.cup: stool.name for stool in reversed(kiosk.table.party.stools)}
        friends = [friend for friend in game.friends(seat) if friend.id in holders]
        if not friends:
            canvas.text("No friend's cup can take this seat.", felt, theme.LARGE, theme.MUTED)
        for friend, place in zip(
            friends, felt.middle(h=190).columns(len(friends), 8, 180), strict=True
        ):
            canvas.plate(place, Material.HIDE)
            name, stand = place.inset(10).cut_bottom(40)
            cup(canvas, stand, friend.colour)
            canvas.text(holders[friend.id], name, theme.LARGE, lines=2, elide=True)
            hand_over = and_play_on(kiosk, partial(game.hand_to, seat, friend.id))
            canvas.target(holders[friend.id], place, hand_over)
        stand_in = and_play_on(kiosk, partial(game.stand_in, seat))
        note = "It plays for your stake"
        button(canvas, row.middle(w=380), "A house player", stand_in, note=note)
