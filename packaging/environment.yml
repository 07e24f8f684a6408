# The conda toolchain. `./dev` creates it; `micromamba create -f` does too.
name: scopelens
channels:
  - conda-forge
  - nodefaults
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
  - flatbuffers
  - nlohmann_json=3.*
  # Loaded for a run, and linked by the tests.
  - onnxruntime-cpp=1.24.*=*cpu*
  - font-inter
  # Despite its name, this is DejaVu Sans, for the symbols that Inter lacks.
  - font-ttf-dejavu-sans-mono
