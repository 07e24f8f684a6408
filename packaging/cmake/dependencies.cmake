# Finds the libraries of either toolchain, and gives them the same target names on both.
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets)
if(Qt6_VERSION VERSION_LESS 6.5)
    # That moc cannot parse libstdc++'s <concepts>, so it is told that the header has been read already.
    list(APPEND CMAKE_AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS)
endif()
find_package(Threads REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(LibArchive REQUIRED)
find_package(ZLIB REQUIRED)
find_package(nlohmann_json 3.11 CONFIG REQUIRED)
# Reading needs only its headers, and the two toolchains spell its CMake package differently.
find_path(FLATBUFFERS_INCLUDE_DIR flatbuffers/flatbuffers.h REQUIRED)
find_program(FLATC flatc REQUIRED)

find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
    find_package(Protobuf MODULE REQUIRED)
endif()
find_package(ONNX CONFIG REQUIRED)
if(NOT TARGET ONNX::onnx)
    add_library(ONNX::onnx ALIAS onnx)
    add_library(ONNX::onnx_proto ALIAS onnx_proto)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(Graphviz REQUIRED IMPORTED_TARGET libgvc libcgraph)
# Linked in directly, so that Graphviz needs no plugin list and loads no text layout.
find_library(GRAPHVIZ_DOT_PLUGIN gvplugin_dot_layout HINTS ${Graphviz_LIBRARY_DIRS} PATH_SUFFIXES graphviz REQUIRED)
