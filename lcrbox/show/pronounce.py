"""Respells names and numbers that espeak-ng, or a browser's voice, would say wrongly."""

import re
import unicodedata

from lcrbox.show.language import current

# A name could use these to give commands to a synthesizer.
MARKUP = re.compile(r"[\[\]<>\x00-\x1f]")
# A voice spells out or skips a word with any letter beyond these.
LAST_LATIN = "\u017f"
# Hebrew, Arabic and the scripts of South and South-East Asia leave some vowels unwritten.
UNWRITTEN_VOWELS = re.compile("[\u0590-\u109f\u1780-\u17ff]")
# Hebrew's yod and vav, and Arabic's yeh and waw, are vowels when they follow a consonant.
HALF_VOWELS = {"\u05d9": "i", "\u05d5": "o", "\u064a": "i", "\u06cc": "i", "\u0648": "u"}
# anyascii gives c for Tamil's and Devanagari's letter ca, and only a mark or nothing for an alef.
RESPELT = {"\u0b9a": "s", "\u091a": "ch"} | dict.fromkeys("\u05d0\u05e2\u0627\u0623\u0639", "a")
# What follows an amount's no-break space is its currency, which is said even if it is an emoji.
WORD = re.compile(r"(?<=\d\xa0)(?P<currency>\S+)|\S+")

# A number agrees with these nouns. Before other words it may be part of a name: "Player 1 pays".
NOUNS = {
    "de": "Chip|Wurf|Spieler|Platz|Punkt|Münze|Stunde|Bonbon|Dollar|Euro|Pfund|Yen|Krone|Franken"
    "|Real|Rupie|Penny|Cent|Centavo|Computer|Zahlung",
    "es": "ficha|tirada|jugador|sitio|punto|moneda|hora|caramelo|dólar|euro|libra|yen|corona|franco"
    "|pago|real|robot|rupia|penique|céntimo|centavo|[a-zñáéíóú]{2,}[aeo]s",
    "fr": "(?:pièce|place|heure|personne|livre|couronne|roupie|jeton|point|bonbon|dollar|euro|yen"
    "|franc|réal)s?",
}
FEMININE = {
    "de": r".*(?:e|ung)",
    "es": r".*as?",
    "fr": r"(?:pièce|place|heure|personne|livre|couronne|roupie|lire|hryvnia)s?",
}
FRENCH_TENS = {21: "vingt et", 31: "trente et", 41: "quarante et", 51: "cinquante et"}
FRENCH_TENS |= {1: "", 61: "soixante et", 81: "quatre-vingt"}
SPANISH_TENS = {1: "", 31: "treinta y", 41: "cuarenta y", 51: "cincuenta y", 61: "sesenta y"}
SPANISH_TENS |= {71: "setenta y", 81: "ochenta y", 91: "noventa y"}
SPANISH_HUNDREDS = {2: "doscient", 3: "trescient", 4: "cuatrocient", 5: "quinient"}
SPANISH_HUNDREDS |= {6: "seiscient", 7: "setecient", 8: "ochocient", 9: "novecient"}


def letters(text: str) -> str:
    """Drops markup and emoji, and writes other scripts in Latin letters that can be said."""
    text = MARKUP.sub(" ", text)
    if text.isascii():
        return text
    text = WORD.sub(lambda word: _word(word[0], is_currency=bool(word["currency"])), text)
    return re.sub(" +(?=[ .,])|^ ", "", text)


def _word(word: str, is_currency: bool) -> str:
    said = ""
    last = ""
    for letter in unicodedata.normalize("NFC", word):
        kind = unicodedata.category(letter)
        if kind in ("So", "Sk", "Cf", "Me", "Co", "Cn") or "\ufe00" <= letter <= "\ufe0f":
            said += letter if is_currency else ""
        elif letter <= LAST_LATIN or kind[0] not in "LMN":
            said = said + letter
            last = ""
        else:
            last = _latin(letter, after_consonant=bool(last) and last[-1] not in "aeiou")
            said += last
            # A vowel sign or a virama settles the vowel of the consonant before it.
            if kind[0] == "M" or not UNWRITTEN_VOWELS.match(letter):
                last = ""
    return said


def _latin(letter: str, after_consonant: bool) -> str:
    from anyascii import anyascii

    if after_consonant and letter in HALF_VOWELS:
        return HALF_VOWELS[letter]
    sound = RESPELT.get(letter) or re.sub(r"\W", "", anyascii(letter))
    lacks_vowel = after_consonant and letter.isalpha() and sound[:1] not in "aeiou"
    return f"a{sound}" if lacks_vowel else sound


def numbers(text: str) -> str:
    """A voice reads digits as in counting, so it would say "eins Chip" and "veintiuno fichas"."""
    if (language := current()) not in NOUNS:
        return text

    def agreeing(found: re.Match[str]) -> str:
        count = int(found[1])
        noun = found[2]
        is_feminine = bool(re.fullmatch(FEMININE[language], noun))
        if language == "de":
            one = "eine" if is_feminine else "ein"
            return f"{one} {noun}" if count == 1 else found[0]
        in_words = _spanish if language == "es" else _french
        said = in_words(count, is_feminine)
        is_whole_millions = count > 0 and count % 10**6 == 0
        if not is_whole_millions:
            return f"{said} {noun}"
        if language == "fr" and noun.startswith("e"):
            return f"{said} d'{noun}"
        return f"{said} de {noun}"

    noun = rf"(?:\xa0| (?=(?:{NOUNS[language]})\b))(\w+)"
    return re.sub(rf"(?<![\w.,])(\d{{1,15}}){noun}", agreeing, text)


def _french(count: int, is_feminine: bool) -> str:
    rest = count % 100
    if not is_feminine or rest not in FRENCH_TENS:
        return str(count)
    return " ".join(str(word) for word in (count - rest, FRENCH_TENS[rest], "une") if word)


def _spanish(count: int, is_feminine: bool) -> str:
    """Only the parts that agree are put in words. The voice reads the rest from digits."""
    millions, rest = divmod(count, 10**6)
    thousands, units = divmod(rest, 1000)
    if not is_feminine and not re.search(r"1(\d{3})*$", str(count)):
        return str(count)
    words = []
    if millions:
        words += [_spanish(millions, False), "millón" if millions == 1 else "millones"]
    if thousands > 1:
        words += _spanish_hundreds(thousands, is_feminine)
    if thousands:
        words.append("mil")
    words += _spanish_hundreds(units, is_feminine)
    return " ".join(words) or "0"


def _spanish_hundreds(count: int, is_feminine: bool) -> list[str]:
    hundreds, rest = divmod(count, 100)
    words = []
    if hundreds == 1:
        words.append("ciento" if rest else "cien")
    elif hundreds:
        words.append(SPANISH_HUNDREDS[hundreds] + ("as" if is_feminine else "os"))
    if rest == 21:
        words.append("veintiuna" if is_feminine else "veintiún")
    elif rest in SPANISH_TENS:
        words += SPANISH_TENS[rest].split()
        words.append("una" if is_feminine else "un")
    elif rest:
        words.append(str(rest))
    return words
