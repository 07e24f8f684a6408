scopelens_layer(scopelens_support support)
target_link_libraries(scopelens_support PUBLIC Qt6::Core Threads::Threads)
target_precompile_headers(scopelens_support REUSE_FROM core_headers)
file(RELATIVE_PATH helper_dir ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/scopelens)
target_compile_definitions(scopelens_support PRIVATE SCOPELENS_HELPER_DIR="${helper_dir}")

scopelens_layer(scopelens_ir ir)
target_link_libraries(scopelens_ir PUBLIC scopelens_support)
target_precompile_headers(scopelens_ir REUSE_FROM core_headers)

scopelens_layer(scopelens_onnx onnx)
target_link_libraries(scopelens_onnx PUBLIC scopelens_ir PRIVATE ONNX::onnx ONNX::onnx_proto protobuf::libprotobuf
    LibArchive::LibArchive ZLIB::ZLIB)
if(SCOPELENS_UNITY)
    # ONNX's headers take longer than any one folder's own code.
    set_target_properties(scopelens_onnx PROPERTIES UNITY_BUILD_MODE BATCH UNITY_BUILD_BATCH_SIZE 0)
else()
    target_precompile_headers(scopelens_onnx PRIVATE <algorithm> <ranges> <QStringList> <onnx/onnx_pb.h>)
endif()

scopelens_layer(scopelens_model analysis inference checks report explain notes diff rewrite)
target_link_libraries(scopelens_model PUBLIC scopelens_ir scopelens_onnx)
target_precompile_headers(scopelens_model REUSE_FROM core_headers)
