# The scenario with the core alone, which builds where no other library is to be had.
cmake_minimum_required(VERSION 3.21)
project(scenario LANGUAGES C)

set(root ${PROJECT_SOURCE_DIR}/../../..)
add_subdirectory(${root} fogline EXCLUDE_FROM_ALL)
find_package(Threads REQUIRED)
fogline_add_program(scenario LINKS Threads::Threads SOURCES
  ${root}/tests/scenario/main.c ${root}/tests/scenario/scenario.c ${root}/examples/thread_pool.c)
target_include_directories(scenario PRIVATE ${root}/tests ${root}/examples)
