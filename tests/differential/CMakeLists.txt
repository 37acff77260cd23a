file(GLOB sources CONFIGURE_DEPENDS generator/*.cpp runner/*.cpp)
add_library(crosslane_differential STATIC ${sources})
crosslane_precompile(crosslane_differential)
target_include_directories(crosslane_differential PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(crosslane_differential PRIVATE -O1)
llvm_config(bitcode_archives --link-static --libfiles bitreader bitwriter)
target_link_libraries(crosslane_differential PUBLIC crosslane-core crosslane_compiler_loader
                      PRIVATE crosslane_container llvm_headers ${bitcode_archives} z zstd)

add_executable(crosslane-differential command/Main.cpp)
set_target_properties(crosslane-differential PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${CROSSLANE_PREFIX}/tests)
target_compile_options(crosslane-differential PRIVATE -O0)
target_link_libraries(crosslane-differential PRIVATE crosslane_differential CLI11::CLI11)

crosslane_test_program(differential-tests crosslane_differential)

add_test(NAME Differential.TheEnginesAgreeOnGeneratedKernels
         COMMAND crosslane-differential --seed 1 --count 300)
set_tests_properties(Differential.TheEnginesAgreeOnGeneratedKernels PROPERTIES RUN_SERIAL TRUE
                     TIMEOUT 1800)
