add_test(NAME Docs.ListTheExportedCalls
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/api_table.py --toolkit ${CROSSLANE_TOOLKIT})
add_test(NAME Docs.CommandsRun COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/commands.py --prefix ${CROSSLANE_PREFIX})
add_test(NAME Docs.IncludesFollowTheLayers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layers.py)
