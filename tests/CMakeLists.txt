list(APPEND CMAKE_MODULE_PATH ${ECHELON_CATCH_SCRIPTS})
include(Catch)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(echelon_tests ${sources})
join_by_folder(echelon_tests ${sources})
set_source_files_properties(support/main.cpp support/allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(echelon_tests PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(echelon_tests PRIVATE
    echelon_app echelon_warnings Catch2::Catch2 nlohmann_json_headers PNG::PNG glad enet_library)
target_compile_definitions(echelon_tests PRIVATE
    ECHELON_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" ECHELON_PROGRAM="$<TARGET_FILE:echelon>"
    ECHELON_BUILD_FOLDER="${PROJECT_BINARY_DIR}" ECHELON_CMAKE="${CMAKE_COMMAND}")
if(NOT MSVC)
    # The time goes in the code under test, and full optimisation of the tests only slows the build.
    target_compile_options(echelon_tests PRIVATE $<$<CONFIG:Release>:-O1>)
endif()
if(ECHELON_SANITIZE MATCHES "thread" AND CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    # TSan's own `new` takes the place of the one that counts allocations, which no [threads] test needs.
    target_link_options(echelon_tests PRIVATE LINKER:--allow-multiple-definition)
endif()
add_dependencies(echelon_tests echelon)

set(usual TIMEOUT 1200 SKIP_REGULAR_EXPRESSION "SKIPPED:")
catch_discover_tests(echelon_tests TEST_SPEC "~[opengl]~[slow]~[long]" PROPERTIES ${usual})
# A cost starts them first, so that no core is left waiting for one at the end.
catch_discover_tests(echelon_tests TEST_SPEC "[slow]" PROPERTIES ${usual} LABELS slow COST 10)
# Graphics drivers keep memory until the process ends.
catch_discover_tests(echelon_tests TEST_SPEC "[opengl]" PROPERTIES ${usual} ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)

# Again with every answer four ticks late, as over a network: nothing may count on an answer at once.
file(GLOB delayed CONFIGURE_DEPENDS ai/*_test.cpp control/*_test.cpp ui/*_test.cpp view/*_test.cpp)
foreach(file IN LISTS delayed)
    get_filename_component(name ${file} NAME_WE)
    add_test(NAME "With a delay of four ticks: ${name}" COMMAND echelon_tests --filenames-as-tags "[#${name}]")
    set_tests_properties("With a delay of four ticks: ${name}" PROPERTIES ${usual} LABELS delayed
        ENVIRONMENT "ECHELON_TEST_DELAY=4;ASAN_OPTIONS=detect_leaks=0")
endforeach()
# These files hold slow tests.
set_tests_properties("With a delay of four ticks: commander_test" "With a delay of four ticks: layout_test"
    PROPERTIES LABELS "delayed;slow" COST 10)
