"""The club's reports. Importing this package loads no database library."""
