# The conda toolchain's libraries, C++ library and linker, with the Clang of packaging/clang-environment.yml.
include(${CMAKE_CURRENT_LIST_DIR}/conda-toolchain.cmake)
cmake_path(GET compiler FILENAME triple)
string(REPLACE "-g++" "" triple ${triple})
find_program(SCOPELENS_CLANG clang++-22 REQUIRED)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES SCOPELENS_CLANG)

set(CMAKE_CXX_COMPILER ${SCOPELENS_CLANG})
set(CMAKE_CXX_COMPILER_TARGET ${triple})
set(CMAKE_CXX_COMPILER_EXTERNAL_TOOLCHAIN ${SCOPELENS_CONDA_PREFIX})
set(CMAKE_CXX_FLAGS_INIT "--no-default-config --sysroot=${SCOPELENS_CONDA_PREFIX}/${triple}/sysroot")
string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " -Wl,-rpath,${SCOPELENS_CONDA_PREFIX}/lib")
