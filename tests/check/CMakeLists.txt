fogline_add_tests(SOURCES checking.c LINKS fogline-level)
