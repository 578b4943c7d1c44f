"""The club's reports. `catalogue.build_report` makes any of them.

Nothing is imported here, so that `score_rows` can be used without loading the database library.
"""
