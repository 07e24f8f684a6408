scopelens_layer(scopelens_support support)
target_link_libraries(scopelens_support PUBLIC Qt6::Core Threads::Threads)
file(RELATIVE_PATH helper_dir ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/scopelens)
target_compile_definitions(scopelens_support PRIVATE SCOPELENS_HELPER_DIR="${helper_dir}")

scopelens_layer(scopelens_ir ir)
target_link_libraries(scopelens_ir PUBLIC scopelens_support)

scopelens_layer(scopelens_onnx onnx)
target_link_libraries(scopelens_onnx PUBLIC scopelens_ir PRIVATE ONNX::onnx ONNX::onnx_proto protobuf::libprotobuf
    LibArchive::LibArchive ZLIB::ZLIB)
target_precompile_headers(scopelens_onnx PRIVATE ${SCOPELENS_CORE_HEADERS} <onnx/onnx_pb.h>)

scopelens_layer(scopelens_model analysis checks report notes)
target_link_libraries(scopelens_model PUBLIC scopelens_ir scopelens_onnx)
target_precompile_headers(scopelens_model PRIVATE ${SCOPELENS_CORE_HEADERS})
