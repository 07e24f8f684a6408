find_package(Qt6 REQUIRED COMPONENTS Test)

add_subdirectory(benchmarks)

# Tests wait on the product and not on themselves, so they are compiled for a quick build.
add_compile_options($<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
# Or else their unoptimized std::string would replace the product's. The sanitizer build has the assertions.
add_compile_definitions(_GLIBCXX_NO_ASSERTIONS)

scopelens_shared_headers(test_headers "Qt6::Test;Qt6::Widgets" ${SCOPELENS_WIDGET_HEADERS} <QTest>)

scopelens_layer(scopelens_test_support support)
# It has a main(), which programs with their own must be able to leave out.
set_source_files_properties(support/suite.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(scopelens_test_support PUBLIC scopelens_model Qt6::Test Qt6::Widgets
    PRIVATE ONNX::onnx_proto protobuf::libprotobuf LibArchive::LibArchive)
target_compile_definitions(scopelens_test_support PRIVATE SCOPELENS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One program for each folder, and one CTest test for each *_test.cpp in it.
function(scopelens_tests folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    if(NOT sources)
        return()
    endif()
    add_executable(${folder}_tests ${sources})
    scopelens_defaults(${folder}_tests)
    scopelens_unite_folders(${folder}_tests)
    target_link_libraries(${folder}_tests PRIVATE scopelens_test_support ${ARGN})
    target_precompile_headers(${folder}_tests REUSE_FROM test_headers)
    add_dependencies(${folder}_tests scopelens-infer scopelens-run)
    scopelens_use_moc(${folder}_tests)
    list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM suite)
        add_test(NAME ${folder}/${suite} COMMAND ${folder}_tests ${suite})
        set_tests_properties(${folder}/${suite} PROPERTIES TIMEOUT 600)
        # These take longest. Started last, they would leave a core idle.
        if(folder STREQUAL "app")
            set_tests_properties(${folder}/${suite} PROPERTIES COST 100)
        endif()
        # Where the corpus is, a test that does not find it would leave its part unchecked.
        if(EXISTS ${PROJECT_SOURCE_DIR}/../shared/models AND NOT SCOPELENS_SANITIZE)
            set_tests_properties(${folder}/${suite} PROPERTIES FAIL_REGULAR_EXPRESSION "SKIP[^\n]*corpus")
        endif()
    endforeach()
endfunction()

scopelens_tests(model)
# The tests that run copies report a skip without it.
find_package(onnxruntime CONFIG QUIET)
if(onnxruntime_FOUND)
    target_link_libraries(model_tests PRIVATE onnxruntime::onnxruntime)
    set_source_files_properties(model/runtime/session.cpp PROPERTIES COMPILE_DEFINITIONS SCOPELENS_HAS_RUNTIME
        SKIP_UNITY_BUILD_INCLUSION ON)
endif()
scopelens_tests(views scopelens_widgets scopelens_layout)
add_dependencies(views_tests scopelens-layout)
scopelens_tests(app scopelens_gui)
add_dependencies(app_tests scopelens)

add_executable(scopelens_screenshots EXCLUDE_FROM_ALL screenshots/main.cpp app/gui/driver.cpp)
scopelens_defaults(scopelens_screenshots)
target_link_libraries(scopelens_screenshots PRIVATE scopelens_gui scopelens_test_support)
add_dependencies(scopelens_screenshots scopelens)

add_subdirectory(fuzz)
