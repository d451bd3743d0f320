find_package(PkgConfig REQUIRED)
pkg_check_modules(formats REQUIRED IMPORTED_TARGET GLOBAL jansson libxml-2.0 zlib libzstd libpng)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
fogline_add_library(fogline-level ALIAS level SOURCES ${sources} USES fogline
                    LINKS PkgConfig::formats INCLUDES ${CMAKE_CURRENT_SOURCE_DIR})
