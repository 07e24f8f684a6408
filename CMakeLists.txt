cmake_minimum_required(VERSION 3.25)
project(Scopelens VERSION 0.1.0 DESCRIPTION "An inspector for the scopes and captures of ONNX models" LANGUAGES CXX)

option(SCOPELENS_WARNINGS_AS_ERRORS "Fail the build on any compiler warning" OFF)
option(SCOPELENS_SANITIZE "Build with sanitizers and for libFuzzer; needs Clang" OFF)
option(SCOPELENS_UNITY "Compile each folder as one unit, which halves a full build" ON)
option(BUILD_TESTING "Build the tests" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(GNUInstallDirs)
include(packaging/cmake/dependencies.cmake)
include(packaging/cmake/layers.cmake)

add_subdirectory(model)
add_subdirectory(views)
add_subdirectory(app)
add_subdirectory(packaging)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
