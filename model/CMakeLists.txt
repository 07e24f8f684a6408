scopelens_layer(scopelens_platform platform)
target_link_libraries(scopelens_platform PUBLIC Threads::Threads)

# Made while configuring, so that the linter finds them without a build.
function(scopelens_flatbuffers schema)
    cmake_path(GET schema STEM name)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${schema})
    execute_process(COMMAND ${FLATC} --cpp --scoped-enums ${ARGN} -o fresh ${CMAKE_CURRENT_SOURCE_DIR}/${schema}
        WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
    configure_file(${CMAKE_CURRENT_BINARY_DIR}/fresh/${name}_generated.h generated/${name}_generated.h COPYONLY)
endfunction()
scopelens_flatbuffers(support/protocol.fbs --gen-object-api)
scopelens_flatbuffers(onnx/forms/ort.fbs)
target_include_directories(scopelens_platform SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/generated ${FLATBUFFERS_INCLUDE_DIR})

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
if(SCOPELENS_UNITY)
    # ONNX's headers take longer than any one folder's own code.
    set_target_properties(scopelens_onnx PROPERTIES UNITY_BUILD_MODE BATCH UNITY_BUILD_BATCH_SIZE 0)
else()
    target_precompile_headers(scopelens_onnx PRIVATE <algorithm> <ranges> <QStringList> <onnx/onnx_pb.h>)
endif()

scopelens_layer(scopelens_model analysis inference checks profile report explain notes diff rewrite run divergence editing targets)
target_link_libraries(scopelens_model PUBLIC scopelens_ir scopelens_onnx PRIVATE nlohmann_json::nlohmann_json)
target_precompile_headers(scopelens_model REUSE_FROM core_headers)

scopelens_layer(scopelens_runtime runtime)
target_link_libraries(scopelens_runtime PUBLIC scopelens_onnx)
target_precompile_headers(scopelens_runtime REUSE_FROM core_headers)
