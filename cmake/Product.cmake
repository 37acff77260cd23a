# The target `product` builds the whole prefix and no tests; installing copies that prefix.

function(crosslane_add_to_product folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  list(REMOVE_ITEM targets product)
  if(targets)
    add_dependencies(product ${targets})
  endif()
  get_directory_property(subfolders DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(subfolder ${subfolders})
    crosslane_add_to_product(${subfolder})
  endforeach()
endfunction()

add_custom_target(product)
crosslane_add_to_product(${PROJECT_SOURCE_DIR})

install(DIRECTORY ${CROSSLANE_PREFIX}/bin ${CROSSLANE_PREFIX}/lib DESTINATION .
        USE_SOURCE_PERMISSIONS MESSAGE_NEVER)
# Installed once more, by name, so that `cmake --install --strip` strips them.
install(TARGETS crosslane-cli crosslane-core crosslane-compiler
        RUNTIME DESTINATION bin LIBRARY DESTINATION lib)

set(documents share/doc/crosslane)
install(FILES LICENSE DESTINATION ${documents})
install(DIRECTORY examples DESTINATION ${documents} MESSAGE_NEVER)
# The notices of what is linked into the product or shipped with it, as Debian's packages give them.
foreach(package llvm-22-dev libclang-22-dev libclc-22 libomp-22-dev libboost-context-dev
        libcli11-dev libfmt-dev libxxhash-dev nlohmann-json3-dev)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${documents}/third-party
          RENAME ${package}.txt)
endforeach()
