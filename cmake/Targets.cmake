# How every Fogline target is compiled, and the static and shared forms of a library.

function(fogline_configure target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /fp:precise)
    return()
  endif()
  # Fused multiply-add rounds differently, and would make results depend on the processor.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno
    -Wall -Wextra -Wpedantic -Wconversion -Wvla -Wstrict-prototypes -Wmissing-prototypes
    $<IF:$<C_COMPILER_ID:GNU>,-Wshadow=local,-Wshadow> $<$<BOOL:${FOGLINE_WERROR}>:-Werror>)
  if(FOGLINE_SANITIZE)
    target_compile_options(${target} PRIVATE
      -fsanitize=${FOGLINE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g)
    target_link_options(${target} PUBLIC -fsanitize=${FOGLINE_SANITIZE})
  endif()
endfunction()

# fogline_add_library(NAME ALIAS name SOURCES file... [USES fogline-library...]
#                     [LINKS dependency...] [INCLUDES directory...])
# Makes the static NAME and the shared NAME-shared, also known as fogline::ALIAS and
# fogline::ALIAS-shared. Both come from the objects of NAME-objects.
function(fogline_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "ALIAS" "SOURCES;USES;LINKS;INCLUDES")
  add_library(${name}-objects OBJECT ${arg_SOURCES})
  fogline_configure(${name}-objects)
  set_target_properties(${name}-objects PROPERTIES
    POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
  target_compile_definitions(${name}-objects PRIVATE FOGLINE_EXPORTS)
  target_include_directories(${name}-objects PRIVATE ${PROJECT_SOURCE_DIR}/include ${arg_INCLUDES})
  target_link_libraries(${name}-objects PRIVATE ${arg_LINKS})

  add_library(${name} STATIC $<TARGET_OBJECTS:${name}-objects>)
  add_library(${name}-shared SHARED $<TARGET_OBJECTS:${name}-objects>)
  set_target_properties(${name}-shared PROPERTIES
    OUTPUT_NAME ${name} VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  foreach(suffix "" -shared)
    set(target ${name}${suffix})
    fogline_configure(${target})
    add_library(fogline::${arg_ALIAS}${suffix} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${arg_ALIAS}${suffix})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    list(TRANSFORM arg_USES APPEND "${suffix}" OUTPUT_VARIABLE used)
    target_link_libraries(${target} PUBLIC ${used} $<$<NOT:$<BOOL:${WIN32}>>:m>
                          PRIVATE ${arg_LINKS})
  endforeach()
endfunction()

# fogline_add_program(NAME SOURCES file... [LINKS library...])
function(fogline_add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
  add_executable(${name} ${arg_SOURCES})
  fogline_configure(${name})
  target_link_libraries(${name} PRIVATE fogline ${arg_LINKS})
endfunction()
