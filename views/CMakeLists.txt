scopelens_layer(scopelens_graphviz layout/graphviz)
target_link_libraries(scopelens_graphviz PRIVATE PkgConfig::Graphviz ${GRAPHVIZ_DOT_PLUGIN})

# Without the folder above: Graphviz is linked into the helper program alone.
file(GLOB layout_sources CONFIGURE_DEPENDS layout/*.cpp layout/*.h)
add_library(scopelens_layout STATIC ${layout_sources})
scopelens_defaults(scopelens_layout)
target_link_libraries(scopelens_layout PUBLIC scopelens_support)
target_precompile_headers(scopelens_layout PRIVATE ${SCOPELENS_CORE_HEADERS})

scopelens_layer(scopelens_diagram diagram export)
target_link_libraries(scopelens_diagram PUBLIC scopelens_model Qt6::Gui PRIVATE scopelens_layout)
target_precompile_headers(scopelens_diagram PRIVATE ${SCOPELENS_GUI_HEADERS})

scopelens_layer(scopelens_widgets widgets)
target_link_libraries(scopelens_widgets PUBLIC scopelens_diagram Qt6::Widgets)
target_precompile_headers(scopelens_widgets PRIVATE ${SCOPELENS_WIDGET_HEADERS})
set_target_properties(scopelens_widgets PROPERTIES AUTOMOC ON)
