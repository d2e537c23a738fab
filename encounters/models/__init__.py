from encounters.models.aftermath import Carried
from encounters.models.encounter import Encounter, JournalEntry, Receipt, Screen, new_turn_token

__all__ = ["Carried", "Encounter", "JournalEntry", "Receipt", "Screen", "new_turn_token"]
