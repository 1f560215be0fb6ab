"""The recogniser's classes. Changing them means training it again."""

import string
import unicodedata

NOTHING = "\ue000"  # A gap, an icon, a frame or a caret.
UNKNOWN = "\ue001"  # A sign outside this alphabet, which PP-OCR may know.
FOREIGN = "\ue002"  # A letter of a script that none of the networks reads.
INVERTED = "\ue003"  # Any character, upside down.
HANGUL = "\ue004"  # A Korean syllable, for the Hangul network to name.
HAN = "\ue005"  # A Chinese character, for PP-OCR to name.
KANA = "\ue006"  # A Japanese syllable, likewise.
PLACEHOLDERS = NOTHING + UNKNOWN + FOREIGN + INVERTED + HANGUL + HAN + KANA


def _both_cases(letters: str) -> str:
    return "".join(dict.fromkeys(letters + letters.upper()))


_EUROPEAN = "àáâãäåæçèéêëìíîïñòóôõöøùúûüýÿœąćęłńśźżčďěňřšťůžőűğşășțāēīūėđþľįųģķļņĺŕ"
_VIETNAMESE = "".join(
    unicodedata.normalize("NFC", vowel + tone)
    for vowel in "aăâeêioôơuưy"
    for tone in ("", "\u0300", "\u0301", "\u0303", "\u0309", "\u0323")
)
LATIN = _both_cases(string.ascii_lowercase + _EUROPEAN + _VIETNAMESE) + "ßıİð"
CYRILLIC = _both_cases("абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїґўђјљњћџ")
GREEK = _both_cases("αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋ")
SCRIPTS = (LATIN, CYRILLIC, GREEK)

# Letters that most fonts draw alike. The other letters of a word decide between them.
TWINS = (
    *"aа cс eе iі jј oоο pр xх yу ëё ïї óό кκ".split(),
    *"AАΑ BВΒ CС EЕΕ HНΗ IІΙ JЈ KКΚ MМΜ NΝ OОΟ PРΡ TТΤ XХΧ YΥ ZΖ ËЁ ÏЇΪ ГΓ ПΠ ФΦ".split(),
)

TYPOGRAPHIC = "“”‘’„«»‹›–—…•·°±×÷©®™§€£¥¢₹₽₩₫¿¡½≤≥≠≈№¼¾⅓⅔¶†‡‰ºª∞√∑∫∈₺₴₪₱"
FULL_WIDTH = "，。、：；？！（）「」『』【】《》・ー～"
SIGNS = "←↑→↓↔⇒↵✓✗⌘⌥⇧⌃⌫❯➜▶▼▲●○■★"
BOX_DRAWING = "─│┌┐└┘├┤┬┴┼╭╮╰╯━┃┏┓┗┛┣┫┳┻╋┡┩╇═║╔╗╚╝╠╣╦╩╬█░"

CLASSES = (
    PLACEHOLDERS
    + string.digits
    + string.punctuation
    + "".join(SCRIPTS)
    + TYPOGRAPHIC
    + FULL_WIDTH
    + SIGNS
    + BOX_DRAWING
)
# After the classes, the recogniser gives the probability of each of these for a character.
TRAITS = ("follows a space", "is monospace", "is raised")

# A Hangul syllable is a first consonant, a vowel and a last consonant or none, in this order.
FIRST_SYLLABLE = 0xAC00
JAMO_COUNTS = (19, 21, 28)
