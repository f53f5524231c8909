# Built only on request. The parser's sources are compiled again, instrumented,
# so the rest of the build needs no special flags.
if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  return()
endif()

set(pipeline "${PROJECT_SOURCE_DIR}/lib/SandboxIR/Pipeline")
add_executable(pipeline-fuzzer EXCLUDE_FROM_ALL PipelineFuzzer.cpp
  "${pipeline}/Pipeline.cpp" "${pipeline}/PassRegistry.cpp")
sandboxir_set_flags(pipeline-fuzzer)
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_compile_options(pipeline-fuzzer PRIVATE ${sanitizers})
target_link_options(pipeline-fuzzer PRIVATE ${sanitizers})
target_link_libraries(pipeline-fuzzer PRIVATE SandboxIR::Analysis)
