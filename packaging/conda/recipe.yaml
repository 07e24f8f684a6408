# The program, ONNX Runtime and the Python module in one install. `./dev package conda` builds it with rattler-build.
package:
  name: scopelens
  version: 0.1.0

source:
  path: ../..

build:
  python:
    version_independent: true
  script:
    - >-
      cmake -S . -B build -G Ninja ${CMAKE_ARGS} -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE=-DNDEBUG
      -DCMAKE_INSTALL_PREFIX="$PREFIX" -DCMAKE_INSTALL_LIBDIR=lib -DBUILD_TESTING=OFF
    - cmake --build build --parallel "$CPU_COUNT"
    - cmake --install build
    - $PYTHON -m pip install --no-deps --no-build-isolation ./packaging/python

requirements:
  build:
    - gxx_linux-64 16.*
    - cmake >=3.25
    - ninja
    - pkg-config
  host:
    - qt6-main 6.12.*
    - libgl-devel
    - libonnx 1.22.*
    - libprotobuf
    - libabseil
    - graphviz 14.*
    - libarchive 3.*
    - zlib
    - cli11 2.*
    - flatbuffers
    - nlohmann_json 3.*
    # Not linked, but here so that the libraries above are chosen to fit it.
    - onnxruntime-cpp 1.24.* *cpu*
    - python 3.12.*
    - pip
    - setuptools
  run:
    - onnxruntime-cpp 1.24.* *cpu*
    - python >=3.10
    - font-inter
    - font-ttf-dejavu-sans-mono
  ignore_run_exports:
    by_name:
      - flatbuffers
      - python_abi

tests:
  - script:
      - scopelens export resources/examples/echo.onnxtxt -o page.html
      - scopelens run resources/examples/echo.onnxtxt
      - python -c "import scopelens"
    files:
      source:
        - resources/examples/echo.onnxtxt

about:
  summary: An inspector for the scopes and captures of ONNX models
