# One library for each part, made of every source in its folder but those named for another system.
# docs/architecture.md has the table.
function(add_part name)
    cmake_parse_arguments(PART "" "" "USES;PRIVATE" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    if(WIN32)
        list(FILTER sources EXCLUDE REGEX "_posix\\.cpp$")
    else()
        list(FILTER sources EXCLUDE REGEX "_windows\\.cpp$")
    endif()
    add_library(echelon_${name} STATIC ${sources})
    join_by_folder(echelon_${name} ${sources})
    target_include_directories(echelon_${name} PUBLIC ${PROJECT_SOURCE_DIR}/include)
    target_link_libraries(echelon_${name} PUBLIC ${PART_USES} PRIVATE ${PART_PRIVATE} echelon_warnings)
endfunction()

add_part(base USES fmt::fmt
    PRIVATE fast_float_headers tomlplusplus_headers utf8cpp_headers xxhash_headers TBB::tbb zstd_library Threads::Threads)
add_part(net USES echelon_base PRIVATE enet_library sodium_library zstd_library Threads::Threads)
add_part(world USES echelon_base glm_headers PRIVATE PNG::PNG)
add_part(nav USES echelon_world)
add_part(sim USES echelon_nav)
if(NOT MSVC)
    # A length is then one instruction and no branch; and a product and a sum round twice on every processor.
    target_compile_options(echelon_sim PRIVATE -fno-math-errno -ffp-contract=off)
endif()
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # On Windows, GCC keeps wide vectors on a stack that it has not aligned for them.
    target_compile_options(echelon_sim PRIVATE -Wa,-muse-unaligned-vector-move)
endif()
add_part(view USES echelon_sim)
add_part(ai USES echelon_view)
add_part(control USES echelon_view)
add_part(script USES echelon_base nlohmann_json_headers PRIVATE lua_library)
# The Lua that every script runs under goes into the program, where no folder of data can replace it.
foreach(name library memory runtime)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS script/${name}.lua)
    file(READ script/${name}.lua text)
    file(CONFIGURE OUTPUT embedded/${name}.lua.inc CONTENT "R\"lua(@text@)lua\"" @ONLY)
endforeach()
target_include_directories(echelon_script PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
add_part(game USES echelon_ai echelon_control echelon_net PRIVATE echelon_script nlohmann_json_headers Threads::Threads)
target_compile_definitions(echelon_game PRIVATE ECHELON_VERSION="${PROJECT_VERSION}")
add_part(render USES echelon_control PRIVATE glad)
add_part(ui USES echelon_game PRIVATE dear_imgui)
add_part(app USES echelon_ui echelon_render SDL2::SDL2
    PRIVATE sdl_mixer system_fonts glad CLI11_headers PNG::PNG Threads::Threads)
target_compile_definitions(echelon_app PRIVATE
    ECHELON_VERSION="${PROJECT_VERSION}" ECHELON_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_compile_definitions(echelon_app PUBLIC SDL_MAIN_HANDLED)

add_executable(echelon app/main.cpp)
target_link_libraries(echelon PRIVATE echelon_app echelon_warnings)
