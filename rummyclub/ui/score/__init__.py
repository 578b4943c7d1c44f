"""The Score screen: the sheet as on paper, for every open table."""
