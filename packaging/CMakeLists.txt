set(private_dir ${CMAKE_INSTALL_LIBEXECDIR}/scopelens)
set(programs scopelens scopelens-layout scopelens-infer scopelens-run)

install(FILES scopelens.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES app.scopelens.Scopelens.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES scopelens-mime.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages RENAME scopelens.xml)
install(FILES scopelens.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME scopelens)
install(FILES scopelens.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ../resources/icons/scopelens.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(DIRECTORY ../docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/scopelens)
install(FILES ../README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/scopelens OPTIONAL)

# Graphviz keeps its layout plugin outside the loader's path.
cmake_path(GET GRAPHVIZ_DOT_PLUGIN PARENT_PATH plugin_dir)
# Otherwise CMake pads the search path of a built program with empty entries, which mean the current folder.
set_target_properties(${programs} PROPERTIES BUILD_WITH_INSTALL_RPATH ON)

if(SCOPELENS_CONDA_PREFIX)
    # The environment may be gone when the program runs, so what it needs from there is installed with it.
    set_target_properties(${programs} PROPERTIES
        INSTALL_RPATH "${SCOPELENS_CONDA_PREFIX}/lib;${plugin_dir}")
    install(TARGETS ${programs} DESTINATION ${private_dir})
    install(PROGRAMS launcher.sh DESTINATION ${CMAKE_INSTALL_BINDIR} RENAME scopelens)
    set(fonts Inter-Regular.otf Inter-SemiBold.otf Inter-Bold.otf DejaVuSans.ttf)
    list(TRANSFORM fonts PREPEND ${SCOPELENS_CONDA_PREFIX}/fonts/)
    install(FILES fonts.conf ${fonts} DESTINATION ${private_dir}/fonts)
    install(CODE "
        set(environment [[${SCOPELENS_CONDA_PREFIX}]])
        set(built [[${CMAKE_RUNTIME_OUTPUT_DIRECTORY}]])
        set(private_dir [[${private_dir}]])
        set(programs [[${programs}]])
        set(CMAKE_OBJDUMP [[${CMAKE_OBJDUMP}]])")
    install(SCRIPT cmake/bundle-libraries.cmake)

    set(CPACK_GENERATOR TGZ)
    set(CPACK_PACKAGE_FILE_NAME scopelens-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
else()
    set_target_properties(${programs} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS scopelens)
    install(TARGETS scopelens-layout scopelens-infer scopelens-run DESTINATION ${private_dir})

    set(CPACK_GENERATOR DEB)
    set(CPACK_STRIP_FILES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION science)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${plugin_dir})
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, libqt6svg6, fonts-inter, fonts-dejavu-core")
endif()

set(CPACK_PACKAGE_NAME scopelens)
set(CPACK_PACKAGE_CONTACT Scopelens CACHE STRING "The maintainer that the .deb names")
set(CPACK_PACKAGE_DESCRIPTION "Draws nested graphs and functions, follows each captured value to its definition,
and names the faults that keep a model from loading.")
include(CPack)
