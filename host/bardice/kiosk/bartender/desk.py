"""What the PIN opens: her word on the game in play, and everything else a touch away."""

from functools import partial

from bardice.kiosk.bartender.books import Entries, OpenTabs, Rounds
from bardice.kiosk.bartender.cups import CupRack
from bardice.kiosk.bartender.history import History, Replay, abandon, second_thoughts
from bardice.kiosk.bartender.night import AuditLog, Closing
from bardice.kiosk.bartender.patrons import Patrons
from bardice.kiosk.bartender.prices import Prices
from bardice.kiosk.bartender.rules import GamesOffered
from bardice.kiosk.bartender.settings import HouseSettings
from bardice.kiosk.lobby.ways import and_play_on
from bardice.kiosk.screen import Screen
from bardice.kiosk.toolkit import Box, Canvas, Choice, Material, Weight, button, theme
from bardice.kiosk.toolkit import buttons as button_row
from bardice.table import GameState


class Desk(Screen):
    def draw(self, canvas: Canvas) -> None:
        felt, game = self.frame(canvas, "Bartender", back="Lock"), self.kiosk.table.game
        if game:
            top, felt = felt.cut_top(132, theme.GAP)
            self._draw_game(canvas, top, game.state)
        # Nothing answers in the last place, where a second tap on Unlock would land.
        *places, corner = felt.grid(4, 3, theme.GAP)
        self._draw_notice(canvas, corner)
        for choice, place in zip(self._doors(), places, strict=True):
            button(
                canvas, place, choice.label, choice.tap, choice.material, note=choice.note, size=24
            )

    def _draw_notice(self, canvas: Canvas, box: Box) -> None:
        table = self.kiosk.table
        words = f"Locks after {table.settings.house.relock_seconds} seconds without a touch"
        colour = theme.ALARM if table.backup_trouble else theme.MUTED
        canvas.plate(box, Material.WELL)
        words = table.backup_trouble or words
        canvas.text(words, box.inset(10, 4), 18, colour, lines=8, least=10, elide=True)

    def _doors(self) -> list[Choice]:
        kiosk, table = self.kiosk, self.kiosk.table
        cups = table.rack.all()
        ailing = sum(cup.flat or not (cup.present or cup.asleep) for cup in cups)
        rounds = len(table.ledger.customs.pending())

        def door(label: str, screen: type[Screen], note: str, alarm: object = False) -> Choice:
            material = Material.OXBLOOD if alarm else Material.HIDE
            return Choice(label, lambda: kiosk.push(screen(kiosk)), material, note)

        mistake = table.settings.mistake
        return [
            door("Tabs", OpenTabs, "Who owes what"),
            door("Past games", History, "Replay, undo, void"),
            door(
                "Rounds", Rounds, f"{rounds} to put on a tab" if rounds else "Five aces, five sixes"
            ),
            door("Close the night", Closing, "Report and backup"),
            door("Entries", Entries, "Correct the books"),
            door("Patrons", Patrons, "Waivers and regulars"),
            door("Cups", CupRack, f"{ailing} flat or missing" if ailing else "Health", ailing),
            door("Audit log", AuditLog, "What was done here"),
            door("Prices", Prices, "The drinks"),
            door("Games", GamesOffered, "Menu and house rules"),
            door(
                "Settings", HouseSettings, "Has a mistake" if mistake else "Stakes, sound", mistake
            ),
        ]

    def _draw_game(self, canvas: Canvas, box: Box, state: GameState) -> None:
        kiosk = self.kiosk
        canvas.plate(box, Material.LEATHER)
        row, heading = box.inset(14, 12).cut_bottom(72, 6)
        title = state.view.game.title(kiosk.table.settings.house.salty)
        words = f"{title}, {state.stake}: {', '.join(state.view.players)}"
        canvas.text(words, heading, 22, weight=Weight.BOLD, elide=True)
        stored = kiosk.table.ledger.games.get(state.id)
        replay = Choice("Replay and verify", lambda: kiosk.push(Replay(kiosk, stored)))
        choices = (
            [replay, *second_thoughts(kiosk, stored)] if state.over else self._overrules(state)
        )
        button_row(canvas, row, choices, most=row.w)

    def _overrules(self, state: GameState) -> list[Choice]:
        """Each is shown to all at once, which also locks up behind her."""
        kiosk, bartender = self.kiosk, self.kiosk.table.bartender
        throwers = [state.view.players[move.seat] for move in state.view.moves if move.faces]
        void = and_play_on(kiosk, bartender.void_throw) if state.can_void else None
        no_roll = bartender.allowable
        allow = and_play_on(kiosk, bartender.allow) if no_roll else None
        return [
            Choice("Void the last throw", void, Material.OXBLOOD, _short(*throwers[-1:])),
            Choice("Allow the no-roll", allow, Material.OXBLOOD, no_roll.reason if no_roll else ""),
            Choice("Abandon the game", partial(abandon, kiosk, state.id), note="Nothing is owed"),
        ]


def _short(name: str = "") -> str:
    return name and f"Thrown by {name[:20]}"
