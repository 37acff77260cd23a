# The target `product` builds the whole prefix and no tests; installing copies that prefix.

add_custom_target(product)
install(DIRECTORY ${CROSSLANE_PREFIX}/bin ${CROSSLANE_PREFIX}/include ${CROSSLANE_PREFIX}/lib
        DESTINATION . USE_SOURCE_PERMISSIONS MESSAGE_NEVER)

# Installs a binary once more, by name, so that `cmake --install --strip` strips it.
function(crosslane_install_binary target)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL EXECUTABLE)
    get_target_property(folder ${target} RUNTIME_OUTPUT_DIRECTORY)
  elseif(type MATCHES "SHARED|MODULE")
    get_target_property(folder ${target} LIBRARY_OUTPUT_DIRECTORY)
  else()
    return()
  endif()
  file(RELATIVE_PATH destination ${CROSSLANE_PREFIX} ${folder})
  if(destination MATCHES "^(bin|lib)")
    install(TARGETS ${target} DESTINATION ${destination})
  endif()
endfunction()

function(crosslane_add_to_product folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  list(REMOVE_ITEM targets product)
  foreach(target ${targets})
    get_target_property(excluded ${target} EXCLUDE_FROM_ALL)
    if(NOT excluded)
      add_dependencies(product ${target})
      crosslane_install_binary(${target})
    endif()
  endforeach()
  get_directory_property(subfolders DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(subfolder ${subfolders})
    crosslane_add_to_product(${subfolder})
  endforeach()
endfunction()
crosslane_add_to_product(${PROJECT_SOURCE_DIR})

set(documents share/doc/crosslane)
install(FILES packaging/crosslane.1 DESTINATION share/man/man1)
install(FILES packaging/crosslane.bash DESTINATION share/bash-completion/completions RENAME crosslane)
install(FILES LICENSE README.md DESTINATION ${documents})
install(DIRECTORY docs examples DESTINATION ${documents} MESSAGE_NEVER)
# The notices of what is linked into the product or shipped with it, as Debian's packages give them.
# Boost's licence asks for none with binaries.
foreach(package llvm-22-dev libclang-22-dev libclc-22 libomp-22-dev
        libcli11-dev libfmt-dev libxxhash-dev nlohmann-json3-dev
        ocl-icd-libopencl1 opencl-c-headers opencl-clhpp-headers)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${documents}/third-party
          RENAME ${package}.txt)
endforeach()
# Those notices refer to this text.
install(FILES /usr/share/common-licenses/Apache-2.0 DESTINATION ${documents}/third-party)
