set(CROSSLANE_SANITIZER "" CACHE STRING "asan (with UBSan), tsan, or nothing")
if(NOT CROSSLANE_SANITIZER)
  return()
endif()

set(checks_of_asan -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
set(checks_of_tsan -fsanitize=thread)
add_compile_options(${checks_of_${CROSSLANE_SANITIZER}} -g1 -fno-omit-frame-pointer)
if(CROSSLANE_SANITIZER STREQUAL asan)
  add_compile_options(-fsanitize-coverage=inline-8bit-counters,pc-table) # They guide the fuzzers.
  # These call kernels' code, pass on its wild pointers, and abandon its stacks.
  set(exemptions -fno-sanitize=function,nonnull-attribute "SHELL:-mllvm -asan-stack=0")
  cmake_language(DEFER CALL target_compile_options crosslane-core PRIVATE ${exemptions})
  cmake_language(DEFER CALL target_compile_options crosslane-tt PRIVATE ${exemptions})
else()
  # These switch stacks, so calls and returns do not pair, and TSan's record of them would overflow.
  set(switchers cpu/running/Runner.cpp cpu/scheduling/BlockScheduler.cpp tensix/core/Risc.cpp)
  list(TRANSFORM switchers PREPEND ${PROJECT_SOURCE_DIR}/src/device/)
  cmake_language(DEFER CALL set_property SOURCE ${switchers} TARGET_DIRECTORY crosslane-core crosslane-tt
                 APPEND PROPERTY COMPILE_OPTIONS -mllvm -tsan-instrument-func-entry-exit=0)
endif()

# The runtime is shared, since users' programs load our libraries. The command links them with it.
execute_process(COMMAND ${CMAKE_CXX_COMPILER}
                -print-file-name=libclang_rt.${CROSSLANE_SANITIZER}-${CMAKE_SYSTEM_PROCESSOR}.so
                OUTPUT_VARIABLE CROSSLANE_SANITIZER_RUNTIME OUTPUT_STRIP_TRAILING_WHITESPACE
                COMMAND_ERROR_IS_FATAL ANY)
cmake_path(GET CROSSLANE_SANITIZER_RUNTIME PARENT_PATH runtime_folder)
add_link_options(${checks_of_${CROSSLANE_SANITIZER}} -shared-libsan -Wl,-rpath,${runtime_folder})
