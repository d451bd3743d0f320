# Each example is a program, and a test that runs it with no input.
file(GLOB examples CONFIGURE_DEPENDS *.c)
list(FILTER examples EXCLUDE REGEX "/thread_pool\\.c$")
foreach(file ${examples})
  get_filename_component(name ${file} NAME_WE)
  fogline_add_program(example-${name} SOURCES ${file}
    LINKS $<TARGET_NAME_IF_EXISTS:fogline-thread-pool> $<TARGET_NAME_IF_EXISTS:fogline-level>)
  set_target_properties(example-${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
  add_test(NAME example-${name} COMMAND example-${name})
endforeach()
