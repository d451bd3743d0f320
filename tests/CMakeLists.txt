pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# fogline_add_tests([SOURCES shared-file...] [LINKS library...])
# Makes a cmocka program of each test_*.c in the calling directory, named DIRECTORY-NAME.
function(fogline_add_tests)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "SOURCES;LINKS")
  get_filename_component(part ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  file(GLOB files CONFIGURE_DEPENDS test_*.c)
  foreach(file ${files})
    string(REGEX REPLACE "^.*/test_(.*)\\.c$" "${part}-\\1" name ${file})
    fogline_add_program(test-${name} SOURCES ${file} ${arg_SOURCES}
                        LINKS fogline-support PkgConfig::cmocka ${arg_LINKS})
    set_target_properties(test-${name} PROPERTIES
      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    add_test(NAME ${name} COMMAND test-${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  endforeach()
endfunction()

file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
list(FILTER parts EXCLUDE REGEX "/support/CMakeLists.txt$")
foreach(part ${parts})
  get_filename_component(directory ${part} DIRECTORY)
  add_subdirectory(${directory})
endforeach()
