file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(scopelens_bench EXCLUDE_FROM_ALL ${sources})
scopelens_defaults(scopelens_bench)
scopelens_prefer_optimized_code(scopelens_bench)
target_link_libraries(scopelens_bench PRIVATE scopelens_test_support scopelens_widgets
    ONNX::onnx_proto protobuf::libprotobuf PkgConfig::Graphviz)
add_dependencies(scopelens_bench scopelens)
