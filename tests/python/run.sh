#!/bin/sh
# run.sh install|package|mlsdk FOLDER: tests what `pip install` gives, away from the checkout.
set -eu

here=$(dirname "$(readlink -f "$0")")
mkdir -p "$2"
cd "$2"
export PYTHONDONTWRITEBYTECODE=1

case $1 in
install)
  # PyPI's PyTorch brings gigabytes of NVIDIA's libraries; conda-forge has one for the CPU.
  if command -v micromamba && [ ! -x base/bin/python ]; then
    micromamba create -qy -p "$PWD/base" -c conda-forge python=3.11 'pytorch-cpu=2.9' nomkl onnx
  fi
  PATH="$PWD/base/bin:$PATH" python3 -m venv --clear --system-site-packages venv
  venv/bin/python -m pip install --quiet --no-compile "$here/../.." pytest ipython
  ;;
package)
  venv/bin/python -m pytest -q -p no:cacheprovider --ignore "$here/mlsdk_tests" "$here"
  ;;
mlsdk)
  if ! venv/bin/python -c 'import onnx, torch'; then
    echo "Skipped: needs micromamba in PATH, or a python3 that has torch and onnx"
    exit 77
  fi
  venv/bin/python -m pytest -q -p no:cacheprovider "$here/mlsdk_tests"
  ;;
esac
