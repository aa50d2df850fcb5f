"""How much a randomised test tries. UPCARD_THOROUGH=1 asks for the large samples."""

import os

THOROUGH = os.environ.get("UPCARD_THOROUGH", "") not in ("", "0")


def sample(quick, thorough):
    return thorough if THOROUGH else quick
