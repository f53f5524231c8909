# All but the entry point is shared with sandbox-opt.
sandboxir_find_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/Plugin\\.cpp$")
add_library(SandboxIRPasses STATIC ${sources})
sandboxir_configure_target(SandboxIRPasses)
target_link_libraries(SandboxIRPasses
  PUBLIC SandboxIR::Vectorize SandboxIR::Transforms SandboxIR::LLVMTools)

add_library(SandboxIRPlugin MODULE Plugin.cpp)
sandboxir_configure_target(SandboxIRPlugin)
set_target_properties(SandboxIRPlugin PROPERTIES PREFIX "")
target_link_libraries(SandboxIRPlugin PRIVATE SandboxIRPasses)
