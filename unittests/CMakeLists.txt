if(NOT TARGET SandboxIRTesting)
  message(FATAL_ERROR
    "The tests need GoogleTest and GoogleMock. On Debian, run\n"
    "  apt-get install libgmock-dev\n"
    "or leave the tests out with -DBUILD_TESTING=OFF.")
endif()
find_package(GTest REQUIRED CONFIG)
find_package(Threads REQUIRED)

# Optimizing a test takes longer than running it.
add_compile_options(-O0)
# GCC takes the `else` inside GoogleTest's macros for ours.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-dangling-else>)
sandboxir_add_precompiled_header(SandboxIRTestPrecompiled <gmock/gmock.h>)
target_link_libraries(SandboxIRTestPrecompiled PRIVATE GTest::gmock)

add_custom_target(unittests)

# Makes the program <folder>Tests, which links the given layers.
function(sandboxir_add_unittests folder)
  sandboxir_find_sources(sources ${folder})
  set(target ${folder}Tests)
  add_executable(${target} ${sources})
  sandboxir_set_flags(${target})
  target_precompile_headers(${target} REUSE_FROM SandboxIRTestPrecompiled)
  target_link_libraries(${target} PRIVATE ${ARGN}
    SandboxIR::Testing SandboxIR::LLVMTools GTest::gmock_main Threads::Threads)
  add_dependencies(unittests ${target})
  add_test(NAME ${target} COMMAND ${target} --gtest_brief=1)
  set_tests_properties(${target} PROPERTIES LABELS unit)
endfunction()

sandboxir_add_unittests(Core)
sandboxir_add_unittests(API SandboxIR::DropIn)
sandboxir_add_unittests(Proof SandboxIR::Transforms)
sandboxir_add_unittests(Analysis SandboxIR::Utilities)
sandboxir_add_unittests(Utilities SandboxIR::Utilities)
sandboxir_add_unittests(Search SandboxIR::Search)
sandboxir_add_unittests(Vectorize SandboxIR::Vectorize)

# test/packaging builds its clients as users do. This only tells clang-tidy and
# editors how to read them.
sandboxir_find_sources(sources
  "${PROJECT_SOURCE_DIR}/examples" "${PROJECT_SOURCE_DIR}/test/packaging")
list(FILTER sources EXCLUDE REGEX /CMakeFiles/)
add_library(ClientSources OBJECT EXCLUDE_FROM_ALL ${sources})
sandboxir_set_flags(ClientSources)
target_precompile_headers(ClientSources REUSE_FROM SandboxIRTestPrecompiled)
target_link_libraries(ClientSources PRIVATE SandboxIR::Testing)
