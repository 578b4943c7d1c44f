"""Makes `python -m rummyclub` the same as the `rummyclub` command."""

import sys

from rummyclub.cli import main

if __name__ == "__main__":
    sys.exit(main())
