include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(installed gestura_shared)
if(TARGET gestura_cli)
  list(APPEND installed gestura_cli)
  add_dependencies(gestura_cli gestura_shared) # So that a build of the program alone can be installed.
  install(TARGETS gestura_cli)
endif()
set_target_properties(${installed} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS gestura_shared EXPORT gestura INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/gestura TYPE INCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/gestura)
install(EXPORT gestura FILE gesturaConfig.cmake NAMESPACE gestura:: DESTINATION ${package_folder})
write_basic_package_version_file(gesturaConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/gesturaConfigVersion.cmake DESTINATION ${package_folder})

install(CODE "include(\"${CMAKE_CURRENT_LIST_DIR}/PkgConfig.cmake\")
  gestura_install_pkg_config(\"${PROJECT_BINARY_DIR}\" \"${CMAKE_INSTALL_LIBDIR}\" \"${CMAKE_INSTALL_INCLUDEDIR}\"
                             ${PROJECT_VERSION} \"${PROJECT_DESCRIPTION}\")")

set(doc_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/gestura)
install(FILES README.md CHANGELOG.md DESTINATION ${doc_folder})
install(FILES LICENSE DESTINATION ${doc_folder} RENAME copyright)
install(DIRECTORY docs examples DESTINATION ${doc_folder}
        REGEX "/(node_modules|__pycache__|build|dist|bin|obj)$" EXCLUDE)

# Code that is compiled into the library or the program brings its notice, where Debian keeps one. The pages
# carry those of their JavaScript, and Boost's licence asks for none.
set(compiled_in libglm-dev libfmt-dev libfast-float-dev libhwy-dev nlohmann-json3-dev)
if(TARGET gestura_cli)
  list(APPEND compiled_in libcli11-dev)
endif()
foreach(package ${compiled_in})
  file(REAL_PATH /usr/share/doc/${package}/copyright notice)
  install(FILES ${notice} DESTINATION ${doc_folder}/notices RENAME ${package}.txt OPTIONAL)
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  include(${CMAKE_CURRENT_LIST_DIR}/Package.cmake)
endif()
