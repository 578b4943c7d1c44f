"""The forms that put a slip right once it is too late simply to undo it."""
