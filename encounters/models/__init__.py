from encounters.models.aftermath import Carried
from encounters.models.encounter import Encounter, JournalEntry, Receipt, Screen, new_turn_token
from encounters.models.plans import SentPlan

__all__ = ["Carried", "Encounter", "JournalEntry", "Receipt", "Screen", "SentPlan", "new_turn_token"]
