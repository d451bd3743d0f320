# What the tests and the benchmarks share. Include it as "support/NAME.h".
find_package(Threads REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(fogline-support STATIC ${sources})
fogline_configure(fogline-support)
target_include_directories(fogline-support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fogline-support PUBLIC fogline Threads::Threads)
