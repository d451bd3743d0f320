# What the command line and the demo share.
pkg_check_modules(app_dependencies REQUIRED IMPORTED_TARGET GLOBAL jansson libpng)

set(estate ${CMAKE_CURRENT_BINARY_DIR}/estate.c)
add_custom_command(OUTPUT ${estate} DEPENDS estate.json embed.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} -DNAME=estate -DOUTPUT=${estate} -P embed.cmake
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(fogline-common STATIC ${sources} ${estate})
fogline_configure(fogline-common)
target_compile_definitions(fogline-common PUBLIC _XOPEN_SOURCE=700)
target_include_directories(fogline-common PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(fogline-common PUBLIC fogline-level PkgConfig::app_dependencies)
