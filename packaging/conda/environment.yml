# For `./dev package conda`.
name: scopelens-recipe
channels:
  - conda-forge
  - nodefaults
dependencies:
  - rattler-build
