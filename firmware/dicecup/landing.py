"""Finds an impact, and follows it until the cup settles or is disturbed.

A hard shake is as strong as a slam, so force alone tells nothing. An impact is a spike that comes
much more suddenly than what went before it, and the ringing after it only dies away.
"""

from dicecup.compat import const
from dicecup.frame import LONG_AGO, Frame, later

_IMPACT = const(1650 * 1650)  # under the 2 g at which a cheap sensor clips
_HARD = const(3200 * 3200)
_ONSET = const(600 * 600)
_HARDEST_JOLT = const(3000 * 3000)
_RISE_MS = const(20)  # a felt mat spreads the blow over this long
_BLOW_MS = const(40)
_BOUNCE_MS = const(70)
_DEADLINE_MS = const(400)
_ON_THE_MOUTH_MG = const(-1400)

_CLEAR_RUN_MS = const(50)
_LIGHT = const(700 * 700)
_HEAVY = const(1350 * 1350)
_DOWNSWING_MS = const(150)
_SMOOTH = const(400 * 400)
_PUSH_MS = const(70)

_REST_MS = const(150)
_LIFT_MS = const(30)


class Landing:
    def __init__(self) -> None:
        self.under_way = False
        self.struck = False  # this frame began it
        self.disturbed = False  # this frame spoilt it
        self.on_the_mouth = False
        self.from_rest = False
        self.swung = False
        self.hard = False
        self._clear = False
        self._age = self._push_ms = 0
        self._ringing = 0  # the recent jolts, dying away
        self._since_onset = self._since_light = self._since_rest = LONG_AGO
        self._since_stroke = self._run_up = LONG_AGO

    def certain(self) -> bool:
        """Was it the bar, beyond doubt, and not a jerk in the shake?"""
        return self._clear and self.on_the_mouth

    def follow(self, frame: Frame, steady_ms: int) -> None:
        """`steady_ms` is how long the cup had been steady before this frame."""
        ms = frame.ms
        self.struck = self.disturbed = False
        self._since_rest = 0 if steady_ms >= _REST_MS else later(self._since_rest, ms)
        self._since_onset = later(self._since_onset, ms)

        jolt = min(frame.jolt, _HARDEST_JOLT)
        if ms > 15:  # slow samples lie further apart, however smooth the motion
            jolt = jolt // (ms * ms) * 225
        self._ringing = self._ringing // (10 + ms) * 10
        onset = jolt > _ONSET and jolt > 4 * self._ringing
        self._ringing = max(self._ringing, jolt)
        if onset:
            if self._since_onset > _RISE_MS:
                self._run_up = self._since_stroke
            self._since_onset = 0
        if self._since_onset >= _RISE_MS:
            frame.sudden = max(_ONSET, 2 * self._ringing)

        if self.under_way:
            self._age += ms
            self._watch(frame, onset)
        fresh = not self.under_way or (self._age > _BLOW_MS and not self.certain())
        if fresh and self._since_onset <= _RISE_MS and frame.spike > _IMPACT:
            self._strike()
        if self.under_way and self._age <= _BLOW_MS:
            self.on_the_mouth = self.on_the_mouth or frame.spike_z < _ON_THE_MOUTH_MG
            self.hard = self.hard or frame.spike > _HARD

        self._since_light = 0 if frame.size < _LIGHT else later(self._since_light, ms)
        # A downswing may pull harder than gravity, but never presses on the mouth.
        stroke = frame.size > _IMPACT and frame.z < 1000
        self._since_stroke = 0 if stroke else later(self._since_stroke, ms)

    def wait(self, ms: int) -> None:
        self._age = later(self._age, ms)
        if self._age > _DEADLINE_MS:
            self.under_way = False

    def _strike(self) -> None:
        if self.disturbed:
            return
        self.from_rest = self._since_rest <= _LIFT_MS or (self.under_way and self.from_rest)
        self.under_way = self.struck = True
        self.on_the_mouth = self.hard = False
        self.swung = self._since_light <= _DOWNSWING_MS
        self._clear = self._run_up >= _CLEAR_RUN_MS and not self.from_rest
        self._age = self._push_ms = 0

    def _watch(self, frame: Frame, onset: bool) -> None:
        pushed = frame.jolt < _SMOOTH and not _LIGHT < frame.size < _HEAVY
        self._push_ms = self._push_ms + frame.ms if pushed else 0
        # A cup may hop once on its mouth, but a blow from the side is somebody's hand.
        sideways = frame.x * frame.x + frame.y * frame.y > _ONSET
        knocked = onset and self._age > (_BOUNCE_MS if not sideways else _RISE_MS)
        if self._push_ms >= _PUSH_MS or self._age > _DEADLINE_MS or (knocked and self.certain()):
            self.under_way = False
            self.disturbed = self.certain()
