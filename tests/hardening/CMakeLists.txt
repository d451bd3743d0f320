fogline_add_tests(SOURCES game.c)
