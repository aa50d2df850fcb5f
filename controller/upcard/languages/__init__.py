"""From messages to words in a guest's language. Each gettext catalogue here is one language."""

from upcard.languages.catalogue import LANGUAGES, native_name
from upcard.languages.language import Language, language

__all__ = ["LANGUAGES", "Language", "language", "native_name"]
