# Each example is a program, and a test that runs it with no input.
file(GLOB examples CONFIGURE_DEPENDS *.c)
list(FILTER examples EXCLUDE REGEX "/thread_pool\\.c$")
foreach(file ${examples})
  get_filename_component(name ${file} NAME_WE)
  fogline_add_program(example-${name} SOURCES ${file} LINKS fogline-thread-pool fogline-level)
  set_target_properties(example-${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
  add_test(NAME example-${name} COMMAND example-${name})
endforeach()

# A sanitized library cannot be loaded into a plain interpreter.
if(NOT FOGLINE_SANITIZE)
  add_test(NAME example-hello-python COMMAND Python3::Interpreter
           ${CMAKE_CURRENT_SOURCE_DIR}/hello.py $<TARGET_FILE:fogline-shared>)
  set_tests_properties(example-hello-python PROPERTIES
    PASS_REGULAR_EXPRESSION "^gate shut: hidden\ngate open: seen\n$")
endif()
