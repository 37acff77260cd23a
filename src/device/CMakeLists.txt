file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/src/device/(mncore|tensix)/")
target_sources(crosslane-core PRIVATE ${sources})
target_link_libraries(crosslane-core PRIVATE crosslane_compiler_loader crosslane_watch ${BOOST_CONTEXT_ARCHIVE})
# The default model may allocate on first use, which a signal handler must not do. With this one,
# we must use no other library's thread-locals, as std::call_once does: dlopen would refuse us.
target_compile_options(crosslane-core PRIVATE -ftls-model=initial-exec)
target_link_options(crosslane-core PRIVATE -Wl,-z,defs)

add_subdirectory(mncore)
add_subdirectory(tensix)
