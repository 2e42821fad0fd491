find_package(Boost REQUIRED)
find_path(DETOUR_INCLUDE_DIR DetourCrowd.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)
find_library(DETOUR_CROWD_LIBRARY DetourCrowd REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(echelon_bench ${sources} ${PROJECT_SOURCE_DIR}/tests/support/process.cpp)
join_by_folder(echelon_bench ${sources})
set_source_files_properties(boost_search.cpp stb_mesher.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(echelon_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
target_include_directories(echelon_bench SYSTEM PRIVATE ${DETOUR_INCLUDE_DIR})
target_compile_definitions(echelon_bench PRIVATE
    ECHELON_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" ECHELON_PROGRAM="$<TARGET_FILE:echelon>")
add_dependencies(echelon_bench echelon)
target_link_libraries(echelon_bench PRIVATE
    echelon_app glad enet_library echelon_warnings benchmark::benchmark_main Boost::boost ${DETOUR_CROWD_LIBRARY} ${DETOUR_LIBRARY} ${RECAST_LIBRARY})
