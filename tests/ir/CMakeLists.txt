llvm_config(parser_archives --link-static --libs asmparser)
crosslane_test_program(ir-tests crosslane_ir ${parser_archives} z zstd)
target_link_directories(ir-tests PRIVATE ${LLVM_LIBRARY_DIR})
