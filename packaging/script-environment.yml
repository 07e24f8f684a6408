# For the Python module's tests, and for linting it and the web page's viewer. Building the program needs none of it.
name: scopelens-scripts
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12.*
  - pytest
  - nbclient
  - ipykernel
  - onnx
  - ruff
  - mypy
  - eslint=10.*
  - typescript=5.*
