# The conda toolchain. `./dev` creates it; `micromamba create -f` does too.
name: scopelens
channels:
  - conda-forge
dependencies:
  - gxx_linux-64=16.*
  - cmake>=3.25
  - ninja
  - pkg-config
  - ccache
  - qt6-main=6.12.*
  - libgl-devel
  - libonnx=1.22.*
  - libprotobuf
  - graphviz=14.*
  - libarchive=3.*
  - zlib
  - cli11=2.*
