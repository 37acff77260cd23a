"""The script that gdb reads first. It loads the package beside it."""

import sys
from pathlib import Path

sys.dont_write_bytecode = True  # The installation is not ours to write in.
sys.path.insert(0, str(Path(__file__).parent))

from crosslane_gdb import session

session.begin()
