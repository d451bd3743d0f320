# A game that builds Fogline as part of itself.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

include(FetchContent)
FetchContent_Declare(fogline GIT_REPOSITORY ${FOGLINE_URL} GIT_TAG main)
FetchContent_MakeAvailable(fogline)

add_executable(hello hello.c)
target_link_libraries(hello PRIVATE fogline::fogline)
