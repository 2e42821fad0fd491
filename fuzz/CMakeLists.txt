foreach(name save replay map console message handshake vox script)
    add_executable(fuzz_${name} ${name}_fuzzer.cpp)
    target_compile_definitions(fuzz_${name} PRIVATE ECHELON_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
    target_link_libraries(fuzz_${name} PRIVATE echelon_game echelon_warnings)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()

target_sources(fuzz_save PRIVATE number_mutator.cpp)
target_sources(fuzz_replay PRIVATE number_mutator.cpp)

add_executable(unseal unseal.cpp)
target_link_libraries(unseal PRIVATE echelon_base echelon_warnings)
add_executable(message_seeds message_seeds.cpp)
target_link_libraries(message_seeds PRIVATE echelon_game echelon_warnings)
