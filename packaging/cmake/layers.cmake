# How every target of the project is compiled.
find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # The settings let precompiled headers be cached, checkouts share one cache, and a miss skip the preprocessor.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 CCACHE_DEPEND=1
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()

if(SCOPELENS_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=address,undefined)
    # Where Qt sees this symbol it starts each helper with fork(), which copies the tables of all shadow memory.
    # Its vfork() is safe here, since no instrumented code runs in the child.
    file(CONFIGURE OUTPUT vfork.map CONTENT "{ local: __interceptor_vfork; };\n")
    add_link_options(LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/vfork.map)
endif()
# GCC otherwise spends a tenth of its time on collecting garbage, to save a fifth of its memory.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1048576>)
if(SCOPELENS_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
    add_link_options(-fsanitize=fuzzer-no-link)
endif()

# Small files would each repeat the work on the same templates, so a folder is compiled as one unit.
function(scopelens_unite_folders target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${SCOPELENS_UNITY} UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP "${group}")
    endforeach()
endfunction()

function(scopelens_defaults target)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    target_compile_definitions(${target} PRIVATE QT_NO_FOREACH)
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${SCOPELENS_WARNINGS_AS_ERRORS})
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        # Designated initializers leave out members on purpose.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        # GCC 12 sees an overlap in every "text" + std::string, and an unset member in the copy of an empty variant.
        target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
    endif()
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
        # Each library that is loaded for nothing slows the start.
        target_link_options(${target} PRIVATE LINKER:--as-needed)
    endif()
endfunction()

# For code that mostly calls Qt, where more optimization only costs build time.
function(scopelens_optimize_lightly target)
    target_compile_options(${target} PRIVATE $<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:-Og>)
endfunction()

# Of each template's instances the linker keeps the first that it meets, so the optimized code must come first.
function(scopelens_prefer_optimized_code target)
    foreach(layer IN ITEMS ir onnx model layout diagram)
        target_sources(${target} PRIVATE $<TARGET_OBJECTS:scopelens_${layer}>)
    endforeach()
endfunction()

# A static library of all the sources in the given folders.
function(scopelens_layer target)
    set(patterns)
    foreach(folder IN LISTS ARGN)
        list(APPEND patterns ${folder}/*.cpp ${folder}/*.h)
    endforeach()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    add_library(${target} STATIC ${sources})
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
    scopelens_defaults(${target})
    scopelens_unite_folders(${target})
endfunction()

# moc runs again when a CMake file changes, but not when a glob finds a new source. So the sources are listed in one.
function(scopelens_use_moc target)
    # It needs none of the libraries' headers, and reading them is most of its time.
    set_target_properties(${target} PROPERTIES AUTOMOC ON AUTOMOC_INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR})
    get_target_property(sources ${target} SOURCES)
    file(CONFIGURE OUTPUT ${target}_sources.cmake CONTENT "# @sources@\n" @ONLY)
    include(${CMAKE_CURRENT_BINARY_DIR}/${target}_sources.cmake)
endfunction()

# Precompiles headers once, for the targets that name `target` in REUSE_FROM.
function(scopelens_shared_headers target library)
    file(CONFIGURE OUTPUT ${target}.cpp CONTENT "")
    add_library(${target} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
    scopelens_defaults(${target})
    target_link_libraries(${target} PRIVATE ${library} Threads::Threads)
    target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <filesystem> <functional> <future> <map> <memory>
        <optional> <ranges> <set> <span> <stop_token> <string> <unordered_map> <unordered_set> <variant> <vector>
        <QDir> <QHash> <QString> <QStringList> <QVariant> ${ARGN})
endfunction()

set(SCOPELENS_WIDGET_HEADERS <QAction> <QApplication> <QBoxLayout> <QKeyEvent> <QLabel> <QPainter> <QPainterPath>
    <QTimer> <QTreeView>)
if(SCOPELENS_UNITY)
    # Nearly every unit above the diagram reads these. Without SCOPELENS_UNITY, each file must name what it needs.
    list(APPEND SCOPELENS_WIDGET_HEADERS <model/report/report.h> <views/diagram/diagram.h> <views/diagram/scene.h>)
endif()
scopelens_shared_headers(core_headers Qt6::Core)
scopelens_shared_headers(widget_headers Qt6::Widgets ${SCOPELENS_WIDGET_HEADERS})
scopelens_optimize_lightly(widget_headers)
