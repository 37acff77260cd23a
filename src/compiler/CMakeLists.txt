# How the runtime and the command reach the compiler without linking LLVM.
add_library(crosslane_compiler_loader STATIC Loader.cpp PtxImage.cpp ReusedBuild.cpp)
target_link_libraries(crosslane_compiler_loader PUBLIC crosslane_support crosslane_container)

add_library(crosslane_watch STATIC WatchAbi.cpp)
target_link_libraries(crosslane_watch PUBLIC crosslane_support PRIVATE nlohmann_json::nlohmann_json)

# LLVM is linked statically and hidden, since a process may hold another one.
llvm_config(llvm_archives --link-static --libs x86 nvptx passes irreader linker coverage lto option
            frontenddriver frontendhlsl frontendopenmp windowsdriver plugins debuginfodwarf symbolize)
list(FILTER llvm_archives EXCLUDE REGEX Polly)
file(GLOB clang_archives ${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a)

add_library(crosslane-compiler MODULE Exports.cpp host/Lines.cpp host/x86/ResultUse.cpp)
target_link_directories(crosslane-compiler PRIVATE ${LLVM_LIBRARY_DIR})
target_link_libraries(crosslane-compiler PRIVATE crosslane_frontend crosslane_backend
                      ${clang_archives} ${llvm_archives} z zstd)
target_link_options(crosslane-compiler PRIVATE -Wl,-z,defs,-Bsymbolic,-z,pack-relative-relocs
                    -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# Some of LLVM's archives have debug information, which gdb would search for each of a user's names.
target_link_options(crosslane-compiler PRIVATE $<$<CONFIG:Release>:-Wl,--strip-debug>)
add_dependencies(crosslane-compiler math-library image-library)
