pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
fogline_add_tests(LINKS fogline-level PkgConfig::jansson)
