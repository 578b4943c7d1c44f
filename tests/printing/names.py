"""An invented name in each Indian script, with conjuncts and vowel signs."""

NAMES = {
    "Bengali": "লক্ষ্মী চৌধুরী",
    "Devanagari": "क्षितिज शर्मा",
    "Gujarati": "કીર્તિ ત્રિવેદી",
    "Gurmukhi": "ਪ੍ਰੀਤਮ ਸਿੰਘ",
    "Kannada": "ಶ್ರೀಕೃಷ್ಣ ಮೂರ್ತಿ",
    "Malayalam": "ഉണ്ണിക്കൃഷ്ണൻ മേനോൻ",
    "Oriya": "ଲକ୍ଷ୍ମୀ ମହାନ୍ତି",
    "Tamil": "லக்ஷ்மி கோவிந்தன்",
    "Telugu": "శ్రీలక్ష్మి రెడ్డి",
}
