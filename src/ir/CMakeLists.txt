# Signatures and containers need no LLVM, so that the runtime can read them.
add_library(crosslane_container STATIC Container.cpp SignatureJson.cpp)
target_link_libraries(crosslane_container PUBLIC crosslane_support PRIVATE nlohmann_json::nlohmann_json)

add_library(crosslane_ir STATIC LibraryIntrinsics.cpp Operations.cpp Verifier.cpp)
target_link_libraries(crosslane_ir PUBLIC crosslane_container llvm_headers)
