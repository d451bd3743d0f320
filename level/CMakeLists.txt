# The installed CMake package and pkg-config file ask for the same modules.
set(modules jansson libxml-2.0 zlib libzstd libpng)
set(fogline_level_modules ${modules} PARENT_SCOPE)
pkg_check_modules(fogline_formats REQUIRED IMPORTED_TARGET GLOBAL ${modules})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
fogline_add_library(fogline-level ALIAS level SOURCES ${sources} USES fogline
                    LINKS PkgConfig::fogline_formats)
