# What makes the executable a Windows program: no terminal, an icon, UTF-8, and no DLL but the system's.
enable_language(RC)
configure_file(windows/echelon.rc.in echelon.rc @ONLY)
configure_file(windows/echelon.ico echelon.ico COPYONLY)
configure_file(windows/echelon.manifest echelon.manifest COPYONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/echelon.rc PROPERTIES
    OBJECT_DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/echelon.ico;${CMAKE_CURRENT_BINARY_DIR}/echelon.manifest")
# A library of its own, so that the resource compiler gets none of the game's flags.
add_library(windows_resources OBJECT ${CMAKE_CURRENT_BINARY_DIR}/echelon.rc)
target_link_libraries(echelon PRIVATE windows_resources)
set_target_properties(echelon PROPERTIES WIN32_EXECUTABLE ON)

set(stack_bytes 8388608) # As on Linux, where the limits on nesting were tried.
if(MSVC)
    target_link_options(echelon PRIVATE /ENTRY:mainCRTStartup /MANIFEST:NO /STACK:${stack_bytes})
else()
    target_link_options(echelon PRIVATE -static LINKER:--stack,${stack_bytes})
    keep_installed_notice(mingw-w64 mingw-w64-common)
endif()
