# The benchmark of the sandbox's overhead. It is the one target that uses LLVM's
# own SandboxIR, as its peer, so it needs the LLVM whose API we match.
find_package(benchmark QUIET CONFIG)
if(NOT TARGET benchmark::benchmark OR NOT LLVM_VERSION_MAJOR EQUAL 22)
  return()
endif()

sandboxir_import_llvm(SandboxIR::LLVMPeer SandboxIR TransformUtils)

add_library(SandboxIRBenchmarkPeer OBJECT EXCLUDE_FROM_ALL Sandbox.cpp)
target_compile_definitions(SandboxIRBenchmarkPeer
  PRIVATE SANDBOX="upstream" UPSTREAM)
# The layout of upstream's classes depends on NDEBUG, which must match LLVM's.
target_compile_options(SandboxIRBenchmarkPeer PRIVATE
  $<IF:$<BOOL:${LLVM_ENABLE_ASSERTIONS}>,-UNDEBUG,-DNDEBUG>)
target_link_libraries(SandboxIRBenchmarkPeer
  PUBLIC SandboxIR::LLVMPeer benchmark::benchmark)
sandboxir_set_flags(SandboxIRBenchmarkPeer)

add_executable(sandbox-benchmark EXCLUDE_FROM_ALL
  Checkpoints.cpp Inputs.cpp Plain.cpp Sandbox.cpp Searches.cpp)
target_compile_definitions(sandbox-benchmark PRIVATE SANDBOX="ours")
target_link_libraries(sandbox-benchmark
  PRIVATE SandboxIR::DropIn SandboxIR::Search SandboxIR::LLVMTools
          SandboxIRBenchmarkPeer)
sandboxir_configure_target(sandbox-benchmark)
