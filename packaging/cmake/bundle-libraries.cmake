# Runs at install time. Copies Qt's plugins, and every library that they and the programs load from the conda
# environment. Each keeps its place relative to the others, which is how they find one another.
cmake_policy(VERSION 3.25...4.4)
set(home ${CMAKE_INSTALL_PREFIX}/${private_dir})

set(plugins platforms/libqxcb platforms/libqoffscreen platforms/libqwayland wayland-shell-integration/libxdg-shell
    wayland-decoration-client/libbradient platformthemes/libqxdgdesktopportal imageformats/libqsvg
    iconengines/libqsvgicon platforminputcontexts/libcomposeplatforminputcontextplugin
    platforminputcontexts/libibusplatforminputcontextplugin)
list(TRANSFORM plugins REPLACE "(.+)" "${environment}/lib/qt6/plugins/\\1.so")
# No program links it, since it is loaded for a run.
list(APPEND plugins ${environment}/lib/libonnxruntime.so.1)
list(TRANSFORM programs PREPEND ${built}/ OUTPUT_VARIABLE executables)

# The C library is the system's.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${executables} MODULES ${plugins} RESOLVED_DEPENDENCIES_VAR libraries
    PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|resolv|util)\\.so" CONFLICTING_DEPENDENCIES_PREFIX twice)
foreach(name IN LISTS twice_FILENAMES)
    list(APPEND libraries ${twice_${name}})
endforeach()

file(REAL_PATH ${environment}/lib library_dir)
foreach(library IN LISTS libraries plugins)
    file(REAL_PATH ${library} real)
    cmake_path(GET real PARENT_PATH folder)
    cmake_path(IS_PREFIX library_dir ${folder} from_environment)
    if(from_environment)
        cmake_path(GET library FILENAME name)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${library_dir})
        file(INSTALL ${real} DESTINATION ${home}/lib/${folder} RENAME ${name} MESSAGE_NEVER)
    endif()
endforeach()

# The programs were linked to search the environment.
foreach(program IN LISTS programs)
    file(RPATH_SET FILE $ENV{DESTDIR}${home}/${program} NEW_RPATH [[$ORIGIN/lib:$ORIGIN/lib/graphviz]])
endforeach()
file(WRITE $ENV{DESTDIR}${home}/qt.conf "[Paths]\nPlugins = lib/qt6/plugins\n")
