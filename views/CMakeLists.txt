scopelens_layer(scopelens_graphviz layout/graphviz)
target_link_libraries(scopelens_graphviz PRIVATE PkgConfig::Graphviz ${GRAPHVIZ_DOT_PLUGIN})

# Without the folder above: Graphviz is linked into the helper program alone.
file(GLOB layout_sources CONFIGURE_DEPENDS layout/*.cpp layout/*.h)
add_library(scopelens_layout STATIC ${layout_sources})
scopelens_defaults(scopelens_layout)
scopelens_unite_folders(scopelens_layout)
target_link_libraries(scopelens_layout PUBLIC scopelens_support)
target_precompile_headers(scopelens_layout REUSE_FROM core_headers)

scopelens_layer(scopelens_diagram diagram export)
target_link_libraries(scopelens_diagram PUBLIC scopelens_model Qt6::Gui PRIVATE scopelens_layout)
target_precompile_headers(scopelens_diagram REUSE_FROM core_headers)
file(GLOB page CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/page/*)
qt_add_resources(scopelens_diagram page PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${page})

scopelens_layer(scopelens_widgets widgets)
target_link_libraries(scopelens_widgets PUBLIC scopelens_diagram Qt6::Widgets)
target_precompile_headers(scopelens_widgets REUSE_FROM widget_headers)
scopelens_optimize_lightly(scopelens_widgets)
scopelens_use_moc(scopelens_widgets)
