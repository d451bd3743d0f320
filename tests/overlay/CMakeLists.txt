fogline_add_tests(SOURCES fixture.c)
