add_subdirectory(pipeline-fuzzer)
add_subdirectory(plugin)
add_subdirectory(sandbox-opt)
if(SANDBOXIR_BUILD_TESTS)
  add_subdirectory(benchmark)
endif()

if(SANDBOXIR_INSTALL)
  install(TARGETS sandbox-opt SandboxIRPlugin
    LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}")
endif()
