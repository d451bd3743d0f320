file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file ${files})
  string(REGEX REPLACE "^.*/test_(.*)\\.py$" "\\1" name ${file})
  add_test(NAME cli-${name} COMMAND Python3::Interpreter -B -m unittest test_${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(cli-${name} PROPERTIES ENVIRONMENT FOGLINE=$<TARGET_FILE:fogline-cli>)
endforeach()
