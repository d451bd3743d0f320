add_library(fogline-level-support STATIC levels.c)
fogline_configure(fogline-level-support)
target_link_libraries(fogline-level-support PUBLIC fogline-level fogline-support PkgConfig::cmocka)
fogline_add_tests(LINKS fogline-level-support PkgConfig::fogline_formats)
