# The assembler and the arithmetic need no runtime, so a compiler can link them too.
file(GLOB sources CONFIGURE_DEPENDS vsm/*.cpp numbers/*.cpp)
add_library(crosslane_vsm STATIC ${sources})
target_link_libraries(crosslane_vsm PUBLIC crosslane_support)

crosslane_library(crosslane-mncore SHARED run check)
target_link_libraries(crosslane-mncore PUBLIC crosslane_vsm
                      PRIVATE crosslane-core crosslane_findings Threads::Threads)
target_link_options(crosslane-mncore PRIVATE -Wl,-z,defs,-z,nodelete,-Bsymbolic-functions,--exclude-libs,ALL)
set_target_properties(crosslane-mncore PROPERTIES INSTALL_RPATH "$ORIGIN;$ORIGIN/../../..")

foreach(target crosslane_vsm crosslane-mncore)
  # The exact sums count on each operation being rounded by itself.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno)
  crosslane_precompile(${target} <variant> <fmt/format.h>)
endforeach()

add_executable(gpfn3_package_main tools/Main.cpp)
target_link_libraries(gpfn3_package_main PRIVATE crosslane-mncore CLI11::CLI11)
set_target_properties(gpfn3_package_main PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CROSSLANE_TOOLKIT}/bin
                      INSTALL_RPATH "$ORIGIN/../../..")
file(MAKE_DIRECTORY ${CROSSLANE_TOOLKIT}/bin)
file(CREATE_LINK gpfn3_package_main ${CROSSLANE_TOOLKIT}/bin/assemble3 SYMBOLIC)
