cmake_minimum_required(VERSION 3.25)
project(Echelon VERSION 0.2.0 LANGUAGES C CXX)

option(ECHELON_TESTS "Build the tests, which need a POSIX system" ${UNIX})
option(ECHELON_BENCHMARKS "Build the benchmarks and their peers" OFF)
option(ECHELON_FUZZ "Build the fuzzers, which need Clang" OFF)
option(ECHELON_WERROR "Treat warnings as errors" OFF)
option(ECHELON_PORTABLE "Use plain loops in place of vector instructions, as other processors do" OFF)
set(ECHELON_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
option(ECHELON_BUILD_LIBRARIES "Build every library from its source, even those that are installed" OFF)
set(ECHELON_SOURCES ${PROJECT_SOURCE_DIR}/build/sources CACHE PATH "Libraries' sources, to use in place of downloads")
set(ECHELON_FONTS "" CACHE PATH "A folder with the Lato and Vollkorn fonts, if they are not installed")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_C_COMPILER_LAUNCHER ${CCACHE_PROGRAM})
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE_PROGRAM})
endif()

if(MSVC)
    set(CMAKE_MSVC_RUNTIME_LIBRARY MultiThreaded$<$<CONFIG:Debug>:Debug>)
    add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:/utf-8;/bigobj>")
endif()

if(ECHELON_SANITIZE)
    add_compile_options(-fsanitize=${ECHELON_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${ECHELON_SANITIZE})
endif()

if(ECHELON_SANITIZE MATCHES "thread")
    add_compile_definitions(ECHELON_PLAIN_THREADS)
endif()

if(ECHELON_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

if(ECHELON_PORTABLE)
    add_compile_definitions(ECHELON_PORTABLE)
endif()

add_subdirectory(third_party)

if(WIN32)
    add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
endif()

add_library(echelon_warnings INTERFACE)
if(MSVC)
    target_compile_options(echelon_warnings INTERFACE /W3 /permissive- $<$<BOOL:${ECHELON_WERROR}>:/WX>)
else()
    target_compile_options(echelon_warnings INTERFACE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor
        -Wno-missing-field-initializers $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage> # A false alarm in unity builds.
        $<$<BOOL:${ECHELON_WERROR}>:-Werror>)
endif()

# A unity build compiles the sources of each folder as one file. Most of the time otherwise goes in reading the same
# headers again and again, so it is three times as fast from cold; but two files of a folder cannot share a private name.
function(join_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS ARGN)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME folder)
        # windows.h has macros named `near` and `small`, which must not reach the other files; and the
        # same code is compiled once for each set of instructions.
        if(NOT source MATCHES "_(windows|plain|avx2|avx512)\\.cpp$")
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
        endif()
    endforeach()
endfunction()

add_subdirectory(src)
add_subdirectory(packaging)
if(ECHELON_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(ECHELON_FUZZ)
    add_subdirectory(fuzz)
endif()
if(ECHELON_BENCHMARKS)
    add_subdirectory(bench)
endif()
