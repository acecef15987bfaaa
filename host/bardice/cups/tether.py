"""The table's end of its conversation with one cup. It reads no clock and touches no port."""

import secrets
from collections import deque

from bardice.cups import spelling
from bardice.cups.events import Arrived, Event, Lost
from bardice.cups.orders import Orders, PairedCup, Radio
from bardice.cups.reports import HealthWatch, ShakeWatch, motion_event, news_event
from dicecup import messages
from dicecup.lines import Line
from dicecup.link import Key, Link

BEAT_MS = 1000
_RESEND_MS = 120
# Counted in tries and not in time, so that a table that has been held up blames no cup.
_TRIES_UNTIL_LOST = 25
_OFFERS_KEPT = 4
_LONGEST_NONCE = 64


class Tether:
    """A way is the name of the port that the cup is reached through."""

    def __init__(self, cup: PairedCup, radio: Radio) -> None:
        self.id = cup.id
        self.present = False
        self.health = HealthWatch(cup.id)
        self._key = Key(cup.key)
        self._shakes = ShakeWatch(cup.id)
        self._link: Link | None = None
        self._way = ""
        # A hello may be a replay, so its link is only an offer until the cup has used it.
        self._offers: deque[tuple[Link, str]] = deque(maxlen=_OFFERS_KEPT)
        self._unsent_offer: tuple[str, bytes] | None = None
        self._orders = Orders()
        self._radio = radio
        self._watched = False
        self._news: messages.News | None = None
        self._receipt = (messages.NOTHING, "")
        self._fields: tuple[list[str], bytes] = ([], b"")
        self._changed = False
        # The first line with the newest orders, and the first that still wants an answer.
        self._newest = self._awaited = 0
        self._confirmed = 0
        self._sent_at = 0
        self._tries = 0
        self._spell()

    def tell(self, orders: Orders) -> None:
        if orders != self._orders:
            self._orders = orders
            self._spell()

    def tune(self, radio: Radio) -> None:
        self._radio = radio
        self._spell()

    def watch(self, on: bool) -> None:
        self._watched = on
        self._spell()

    def _spell(self) -> None:
        news, fate = self._news, self._orders.fate
        if news and not news.is_throw:
            self._receipt = (news.mark, "")
        elif news and fate and fate.entropy == news.entropy:
            self._receipt = (news.mark, messages.ACCEPTED if fate.accepted else messages.REFUSED)
        mark, flags = self._receipt
        flags += messages.WATCHED if self._watched else ""
        fields = (
            spelling.public_fields(self._orders, self._radio, mark, flags),
            spelling.hidden_field(self._orders.hidden),
        )
        self._changed = self._changed or fields != self._fields
        self._fields = fields

    @property
    def told(self) -> bool:
        return self.present and not self._changed and self._confirmed >= self._newest

    @property
    def settled(self) -> bool:
        """Nothing is wanted but the next heartbeat."""
        answered = not self._changed and self._confirmed >= self._awaited
        return not self._unsent_offer and (answered or not self.present)

    def due_at(self) -> int | None:
        """When it next has something to say. What is urgent is overdue, and so goes first."""
        if self._unsent_offer or (self.present and self._changed):
            return self._sent_at - BEAT_MS
        if not self.present:
            return None
        return self._sent_at + (BEAT_MS if self._confirmed >= self._awaited else _RESEND_MS)

    @property
    def way(self) -> str:
        """The port that its next line is for."""
        return self._unsent_offer[0] if self._unsent_offer else self._way

    def speak(self, now: int) -> bytes:
        self._sent_at = now
        if self._unsent_offer:
            line, self._unsent_offer = self._unsent_offer[1], None
            return line
        assert self._link
        line = messages.sign_orders(self._link, *self._fields)
        if self._changed:
            self._newest = self._link.sent
        if self._changed or self._confirmed >= self._awaited:
            self._awaited = self._link.sent
        self._changed = False
        self._tries += 1
        return line

    def give_up(self) -> list[Event]:
        """Call the cup lost, if it has had its tries."""
        return self.leave(asleep=False) if self._tries >= _TRIES_UNTIL_LOST else []

    def leave(self, asleep: bool) -> list[Event]:
        self._tries = 0
        was_present, self.present = self.present, False
        return [*self._shakes.stop(), Lost(self.id, asleep)] if was_present else []

    def hear(self, line: Line, way: str) -> list[Event]:
        if line.kind == messages.HELLO:
            self._offer(line, way)
            return []
        fields = self._open(line)
        if fields is None:
            return []
        self._way = way
        self.health.count_line()
        try:
            if line.kind == messages.REPORT:
                return self._take_report(messages.read_report(fields))
            if line.kind == messages.MOTION and self._watched:
                return [motion_event(self.id, fields)]
        except ValueError:
            pass  # Signed, but nonsense: the cup's firmware is not ours.
        return []

    def _offer(self, hello: Line, way: str) -> None:
        fields = self._key.open(hello)
        if not fields or len(fields) < 2 or len(fields[0]) > _LONGEST_NONCE:
            return
        nonce, version = fields[:2]
        if self._link and self._link.cup_nonce == nonce:
            return
        link = next((link for link, _ in self._offers if link.cup_nonce == nonce), None)
        if not link:
            # Never stored and never seeded, so no restart or restored backup brings it back.
            link = Link(self.id, self._key, nonce, secrets.token_hex(16))
            self._offers.append((link, version))
        self._unsent_offer = way, self._key.sign(self.id, messages.LINK, [nonce, link.table_nonce])

    def _open(self, line: Line) -> list[str] | None:
        if self._link and (fields := self._link.open(line)) is not None:
            return fields
        for link, version in self._offers:
            if (fields := link.open(line)) is not None:
                self._begin(link, version)
                return fields
        return None

    def _begin(self, link: Link, version: str) -> None:
        self._link = link
        self._offers.clear()
        self._unsent_offer = None
        self._changed = True
        self._newest = self._awaited = self._confirmed = 0
        self._shakes.start_again()
        self.health.start_again()
        self.health.version = version

    def _take_report(self, report: messages.Report) -> list[Event]:
        assert self._link
        if messages.SLEEPING in report.flags:
            return self.leave(asleep=True)
        arriving, self.present = not self.present, True
        self._tries = 0
        self._confirmed = report.newest_orders
        events: list[Event] = [Arrived(self.id)] if arriving else []
        events += self.health.follow(report, self._link.heard, arriving)
        events += self._shakes.follow(report)
        news = report.news
        # A cup reports its news in order, and a report that was overtaken is never opened.
        if news and not (self._news and self._news.mark == news.mark):
            self._news = news
            self._spell()
            events.append(news_event(self.id, news))
        return events
