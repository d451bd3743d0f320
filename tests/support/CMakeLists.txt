# What the tests and the benchmarks share. Include it as "support/NAME.h".
find_package(Threads REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(fogline-support STATIC ${sources})
fogline_configure(fogline-support)
target_include_directories(fogline-support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fogline-support PUBLIC fogline Threads::Threads)

# The examples' job system also serves the tests and benchmarks. Include it as "thread_pool.h".
add_library(fogline-thread-pool STATIC ${PROJECT_SOURCE_DIR}/examples/thread_pool.c)
fogline_configure(fogline-thread-pool)
target_include_directories(fogline-thread-pool PUBLIC ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(fogline-thread-pool PUBLIC fogline Threads::Threads)
target_link_libraries(fogline-support PUBLIC fogline-thread-pool)

if(FOGLINE_BUILD_GL)
  add_subdirectory(headless)
endif()
