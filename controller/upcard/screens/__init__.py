"""From the view to 128x64 pictures, and the drawing half of the card library."""

from upcard.screens.felt import Felt

__all__ = ["Felt"]
