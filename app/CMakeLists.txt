scopelens_layer(scopelens_cli cli)
target_link_libraries(scopelens_cli PUBLIC scopelens_diagram PRIVATE CLI11::CLI11)
target_precompile_headers(scopelens_cli REUSE_FROM core_headers)
target_compile_definitions(scopelens_cli PRIVATE SCOPELENS_VERSION="${PROJECT_VERSION}"
    SCOPELENS_ONNX_VERSION="${ONNX_VERSION}" SCOPELENS_GRAPHVIZ_VERSION="${Graphviz_libgvc_VERSION}")
# It runs once for a few arguments, and CLI11 takes several times as long to compile when optimised.
# Unoptimised, libstdc++ would turn its assertions on, and its slow std::string would replace the fast one everywhere.
set_source_files_properties(cli/command_line.cpp PROPERTIES COMPILE_DEFINITIONS _GLIBCXX_NO_ASSERTIONS
    COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-O0> SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)

scopelens_layer(scopelens_gui gui)
target_link_libraries(scopelens_gui PUBLIC scopelens_widgets)
target_precompile_headers(scopelens_gui REUSE_FROM widget_headers)
scopelens_optimize_lightly(scopelens_gui)
target_compile_definitions(scopelens_gui PRIVATE SCOPELENS_VERSION="${PROJECT_VERSION}")
scopelens_use_moc(scopelens_gui)
file(GLOB resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/* ${PROJECT_SOURCE_DIR}/resources/examples/*)
qt_add_resources(scopelens_gui resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})

add_executable(scopelens main.cpp)
scopelens_defaults(scopelens)
target_link_libraries(scopelens PRIVATE scopelens_cli scopelens_gui)
scopelens_prefer_optimized_code(scopelens)
target_compile_definitions(scopelens PRIVATE $<$<BOOL:${SCOPELENS_SANITIZE}>:SCOPELENS_SANITIZE>)

add_executable(scopelens-layout helpers/layout_main.cpp)
scopelens_defaults(scopelens-layout)
target_link_libraries(scopelens-layout PRIVATE scopelens_graphviz scopelens_platform)
add_dependencies(scopelens scopelens-layout)

add_executable(scopelens-infer helpers/infer_main.cpp)
scopelens_defaults(scopelens-infer)
target_link_libraries(scopelens-infer PRIVATE scopelens_onnx)
target_precompile_headers(scopelens-infer REUSE_FROM core_headers)
add_dependencies(scopelens scopelens-infer)

add_executable(scopelens-run helpers/run_main.cpp)
scopelens_defaults(scopelens-run)
target_link_libraries(scopelens-run PRIVATE scopelens_runtime)
target_precompile_headers(scopelens-run REUSE_FROM core_headers)
add_dependencies(scopelens scopelens-run)
