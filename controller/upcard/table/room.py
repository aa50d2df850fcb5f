"""Everyone at the table and their chips: the parts that outlast a round."""

from upcard.contract.events import Event
from upcard.contract.records import TypedRecord
from upcard.contract.settings import Admission, Settings
from upcard.table.door import Door, SavedDoor
from upcard.table.seats.bank import Account, Bank, RealChips
from upcard.table.seats.guests import Guests, SavedGuests
from upcard.table.seats.roster import Roster, SavedRoster
from upcard.table.seats.seating import SavedSeating, Seating
from upcard.table.tournament.schedule import SavedSchedule, Schedule
from upcard.table.waiting import SavedChanges, WaitingChanges


class SavedRoom(TypedRecord, frozen=True):
    """Each part's own record."""

    roster: SavedRoster
    accounts: dict[int, Account]  # by player's id
    seating: SavedSeating
    guests: SavedGuests
    schedule: SavedSchedule
    changes: SavedChanges
    door: SavedDoor


class Room:
    """Makes those parts, joins them, and saves them together."""

    def __init__(self, settings: Settings, admission: Admission, events: list[Event]) -> None:
        self.bank = (
            RealChips(settings, events) if settings.physical_chips else Bank(settings, events)
        )
        self.roster = Roster(settings, admission, self.bank, events)
        self.seats = self.roster.seats
        self.seating = Seating(self.roster, events)
        self.guests = Guests(self.roster, self.bank)
        self.schedule = Schedule(self.roster, self.bank, events)
        self.changes = WaitingChanges(
            self.roster, self.bank, self.schedule, self.guests, admission.is_reserved
        )
        self.door = Door(admission, self.roster, self.guests, self.changes, events)

    def saved(self) -> SavedRoom:
        return SavedRoom(
            roster=self.roster.saved(),
            accounts=self.bank.saved(self.roster.places()),
            seating=self.seating.saved(),
            guests=self.guests.saved(),
            schedule=self.schedule.saved(),
            changes=self.changes.saved(),
            door=self.door.saved(),
        )

    def restore(self, saved: SavedRoom, settings: Settings) -> None:
        self.roster.restore(saved.roster)
        self.bank.restore(saved.accounts, self.roster.places())
        self.seating.restore(saved.seating)
        self.guests.restore(saved.guests)
        self.schedule.restore(saved.schedule, settings)
        self.changes.restore(saved.changes)
        self.door.restore(saved.door)
