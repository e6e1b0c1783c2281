"""Dialogue acts and meanings for timetable inquiries.

>>> decoder = Decoder()
>>> turn, state = decoder.decode("a train to Prague tomorrow", "user", decoder.start("2024-03-13"))
>>> state.inquiry["to"], state.inquiry["date"]
('Prague', '2024-03-14')
"""

from tomn.dialogue.acts import Act, Dialogue, Slot, Turn
from tomn.dialogue.decoder import Decoder
from tomn.dialogue.state import State
from tomn.dialogue.tagset import Tagset, load_tagset
from tomn.dialogue.validation import validate

__all__ = ["Act", "Decoder", "Dialogue", "Slot", "State", "Tagset", "Turn", "load_tagset", "validate"]
