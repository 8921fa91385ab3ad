"""Words too common to tell topics apart."""

from functools import cache

# Function words only: the public English lists also drop "information", "system" and "state".
_ENGLISH = """
a about above across after afterwards again against al all almost alone along already also although always
am among amongst an and another any anybody anyone anything anyway anywhere are aren around as at be became
because become becomes becoming been before behind being below beside besides between beyond both but by can
cannot cf could couldn did didn do does doesn doing don done down due during each eg either else elsewhere
enough et etc even ever every everyone everything everywhere except few for former from further furthermore
get gets got had hadn has hasn have haven having he hence her here hereby herein hers herself him himself his
how however i ie if in indeed instead into is isn it its itself just latter least less let like ll made make
makes many may me meanwhile might more moreover most mostly much must my myself namely neither never
nevertheless no nobody none nor not nothing now nowhere of off often on once one only onto or other others
otherwise ought our ours ourselves out over own per perhaps quite rather re really said same say says see
seem seemed seems several shall she should shouldn since so some somehow someone something sometimes somewhat
somewhere still such than that the their theirs them themselves then there thereafter thereby therefore
therein these they this those though through throughout thus to together too toward towards under unless
until up upon us use used uses using ve very via vs was wasn we well were weren what whatever when whenever
where whereas whereby wherein wherever whether which while who whoever whole whom whose why will with within
without won would wouldn yet you your yours yourself yourselves
"""

LANGUAGE_CODES = {
    "arabic": "ar", "armenian": "hy", "basque": "eu", "catalan": "ca", "chinese": "zh", "danish": "da",
    "dutch": "nl", "english": "en", "finnish": "fi", "french": "fr", "german": "de", "greek": "el",
    "hindi": "hi", "hungarian": "hu", "indonesian": "id", "irish": "ga", "italian": "it", "japanese": "ja",
    "korean": "ko", "lithuanian": "lt", "norwegian": "no", "polish": "pl", "portuguese": "pt",
    "romanian": "ro", "russian": "ru", "spanish": "es", "swedish": "sv", "thai": "th", "turkish": "tr",
    "none": "",
}  # fmt: skip


@cache
def stop_words(language: str) -> frozenset[str]:
    if language == "english":
        return frozenset(_ENGLISH.split())
    from stopwordsiso import stopwords

    return frozenset(stopwords(LANGUAGE_CODES[language]))
