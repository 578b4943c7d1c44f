"""What the invented staff type. It is stored as any user's text is, and never translated."""

TRAIN = "Has a train to catch."  # not shown
HOME = "Expected at home."  # not shown
WAIVER = "The call was from a doctor."  # not shown
DEAL_STANDS = "The table bears the sheet out."  # not shown
DECISION = "The reply was considered."  # not shown
NO_HEARING = "The member admits it."  # not shown
REPLY = "Regrets it, and says it will not happen again."  # not shown
PAID_OUT = "New packs of cards."  # not shown
DISPUTE = "Two players say they declared first."  # not shown
CORRECTION = "The count was misheard."  # not shown
NOISE = "Raised voices after a deal; the next table complains."  # not shown
STANDING_BEHIND = "Stood behind a player for two deals, though asked to move."  # not shown
ADDRESS = "A demonstration: the people and the play are invented"  # not shown
ORDINARY = "Ordinary"  # not shown
LIFE = "Life"  # not shown
SENIOR = "Senior"  # not shown
PACK = "Pack of cards"  # not shown
TEA = "Tea and snacks"  # not shown
