# Each fuzz_NAME.c is a libFuzzer target, which scripts/fuzz builds and runs. Other builds only
# compile them, so that they stay in step with the API.
file(GLOB targets CONFIGURE_DEPENDS fuzz_*.c)

add_library(fogline-fuzz-support STATIC level_trial.c)
fogline_configure(fogline-fuzz-support)
target_link_libraries(fogline-fuzz-support
  PUBLIC fogline-level fogline-support PkgConfig::fogline_formats)

add_custom_target(fuzzers)
foreach(file ${targets})
  string(REGEX REPLACE "^.*/fuzz_(.*)\\.c$" "fuzz-\\1" name ${file})
  if(FOGLINE_SANITIZE MATCHES "fuzzer-no-link")
    add_executable(${name} ${file})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT ${file})
  endif()
  fogline_configure(${name})
  target_link_libraries(${name} PRIVATE fogline-fuzz-support)
  add_dependencies(fuzzers ${name})
endforeach()
