fogline_add_tests(SOURCES stage.c simulation.c)
