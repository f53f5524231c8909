cmake_minimum_required(VERSION 3.20)
# LLVM's package probes for its system libraries with the C compiler.
project(SandboxIR
  VERSION 0.1.0
  DESCRIPTION "A layer over LLVM IR with exact rollback"
  LANGUAGES C CXX)

include(cmake/Options.cmake)
include(cmake/ChooseLLVM.cmake)
include(cmake/Targets.cmake)

add_subdirectory(lib/SandboxIR)
if(SANDBOXIR_BUILD_TOOLS)
  add_subdirectory(tools)
endif()

if(SANDBOXIR_INSTALL)
  include(cmake/Install.cmake)
endif()

if(SANDBOXIR_IS_TOP_LEVEL)
  include(cmake/Package.cmake)
  include(cmake/Reference.cmake)
endif()

if(SANDBOXIR_BUILD_TESTS)
  enable_testing()
  add_subdirectory(unittests)
  if(SANDBOXIR_BUILD_TOOLS)
    add_subdirectory(test)
  endif()
endif()
