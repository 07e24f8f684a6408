scopelens_layer(scopelens_platform platform)
target_link_libraries(scopelens_platform PUBLIC Threads::Threads)

scopelens_layer(scopelens_support support)
target_link_libraries(scopelens_support PUBLIC scopelens_platform Qt6::Core)
target_precompile_headers(scopelens_support REUSE_FROM core_headers)
file(RELATIVE_PATH helper_dir ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/scopelens)
target_compile_definitions(scopelens_support PRIVATE SCOPELENS_HELPER_DIR="${helper_dir}")

scopelens_layer(scopelens_ir ir)
target_link_libraries(scopelens_ir PUBLIC scopelens_support)
target_precompile_headers(scopelens_ir REUSE_FROM core_headers)

scopelens_layer(scopelens_onnx onnx)
target_link_libraries(scopelens_onnx PUBLIC scopelens_ir PRIVATE ONNX::onnx ONNX::onnx_proto protobuf::libprotobuf
    LibArchive::LibArchive ZLIB::ZLIB)
# Made while configuring, so that the linter finds it without a build.
set(ort_schema ${CMAKE_CURRENT_SOURCE_DIR}/onnx/forms/ort.fbs)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ort_schema})
execute_process(COMMAND ${FLATC} --cpp --scoped-enums -o fresh ${ort_schema}
    WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
configure_file(${CMAKE_CURRENT_BINARY_DIR}/fresh/ort_generated.h generated/ort_generated.h COPYONLY)
target_include_directories(scopelens_onnx SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/generated ${FLATBUFFERS_INCLUDE_DIR})
if(SCOPELENS_UNITY)
    # ONNX's headers take longer than any one folder's own code.
    set_target_properties(scopelens_onnx PROPERTIES UNITY_BUILD_MODE BATCH UNITY_BUILD_BATCH_SIZE 0)
else()
    target_precompile_headers(scopelens_onnx PRIVATE <algorithm> <ranges> <QStringList> <onnx/onnx_pb.h>)
endif()

scopelens_layer(scopelens_model analysis inference checks profile report explain notes diff rewrite)
target_link_libraries(scopelens_model PUBLIC scopelens_ir scopelens_onnx PRIVATE nlohmann_json::nlohmann_json)
target_precompile_headers(scopelens_model REUSE_FROM core_headers)
