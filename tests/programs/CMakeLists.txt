# Each program checks itself, and runs on every device. The vector engine may not fall back.
# A line `// options: ...` in a program holds its options for `crosslane run`.
file(GLOB_RECURSE programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cu *.hip)
foreach(program ${programs})
  file(STRINGS ${program} options REGEX "^// options: " LIMIT_COUNT 1)
  string(REPLACE "// options: " "" options "${options}")
  separate_arguments(options UNIX_COMMAND "${options}")
  foreach(device cpu reference)
    add_test(NAME ${program}:${device}
             COMMAND ${CROSSLANE_PREFIX}/bin/crosslane run --device ${device} ${options}
                     ${CMAKE_CURRENT_SOURCE_DIR}/${program})
    set_tests_properties(${program}:${device} PROPERTIES TIMEOUT 300 RESOURCE_LOCK ${program}
                         ENVIRONMENT "${test_environment};CROSSLANE_FALLBACK=error")
  endforeach()
endforeach()
