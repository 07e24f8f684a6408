# Clang, for `./dev lint`, `sanitize` and `fuzz`. It compiles against the libraries of environment.yml.
name: scopelens-clang
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-22
  - clang-tools=22.*
  - shellcheck
