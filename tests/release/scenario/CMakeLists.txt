# The scenario with the core alone, which builds where no other library is to be had.
cmake_minimum_required(VERSION 3.21)
project(scenario LANGUAGES C)

set(root ${PROJECT_SOURCE_DIR}/../../..)
add_subdirectory(${root} fogline EXCLUDE_FROM_ALL)
find_package(Threads REQUIRED)
file(GLOB game CONFIGURE_DEPENDS ${root}/tests/scenario/game/*.c)
fogline_add_program(scenario LINKS Threads::Threads SOURCES
  ${root}/tests/scenario/main.c ${game} ${root}/examples/thread_pool.c)
target_include_directories(scenario PRIVATE ${root}/tests ${root}/examples)
