sandboxir_find_sources(sources .)
add_executable(sandbox-opt ${sources})
sandboxir_configure_target(sandbox-opt)
target_link_libraries(sandbox-opt PRIVATE SandboxIRPasses)
set_target_properties(sandbox-opt PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
if(NOT LLVM_LINK_LLVM_DYLIB)
  # Plugins that it loads take LLVM's symbols from it.
  set_target_properties(sandbox-opt PROPERTIES ENABLE_EXPORTS ON)
endif()
