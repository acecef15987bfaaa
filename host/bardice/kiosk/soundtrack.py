"""What the table's news sounds like."""

from bardice.kiosk.toolkit.sound import Noise, Speaker
from bardice.table import News, NoRoll, Table, Threw


def sound_out(speaker: Speaker, table: Table, news: News) -> None:
    seats = table.game.state.seats if table.game else ()
    # Asked afresh each time, so that a cup that dies in mid-shake cannot leave it rattling.
    speaker.rattle(any(c.shaking for c in table.rack.all()) or any(s.shaking for s in seats))
    if isinstance(news, Threw):
        speaker.play(Noise.SLAM)
    elif isinstance(news, NoRoll):
        speaker.play(Noise.NO_ROLL)
