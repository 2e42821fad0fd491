# One library for each part, made of every source in its folder. docs/architecture.md has the table.
function(add_part name)
    cmake_parse_arguments(PART "" "" "USES;PRIVATE" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(echelon_${name} STATIC ${sources})
    target_include_directories(echelon_${name} PUBLIC ${PROJECT_SOURCE_DIR}/include)
    target_link_libraries(echelon_${name} PUBLIC ${PART_USES} PRIVATE ${PART_PRIVATE} echelon_warnings)
endfunction()

add_part(base USES fmt::fmt PRIVATE tomlplusplus::tomlplusplus TBB::tbb xxhash_header)
add_part(world USES echelon_base glm::glm)
add_part(nav USES echelon_world)
add_part(sim USES echelon_nav)
