"""`python -m mlsdk FOLDER` lets the vendor's `exec_with_env.sh` in that folder find this package."""

import argparse
import shlex
import sys
from pathlib import Path

MARK = "# Written by `python -m mlsdk`."


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m mlsdk", description=__doc__)
    parser.add_argument("folder", type=Path, help="the one with exec_with_env.sh")
    folder = parser.parse_args().folder.resolve()
    if not (folder / "exec_with_env.sh").is_file():
        parser.error(f"{folder} has no exec_with_env.sh")
    script = folder.parent.parent / "build/codegen_pythonpath.sh"
    if script.exists() and not script.read_bytes().startswith(MARK.encode()):
        parser.error(f"refusing to replace {script}, which is not ours")
    script.parent.mkdir(exist_ok=True)
    programs = shlex.quote(str(Path(sys.executable).parent))
    script.write_text(f'{MARK}\nexport PATH={programs}:"$PATH"\n')
    print(f"wrote {script}")


main()
