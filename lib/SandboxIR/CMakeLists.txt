# The libraries, from the bottom up. Each links only those before it.

sandboxir_add_layer(SandboxIR FOLDERS Journal IR Check LINKS SandboxIR::LLVMCore)
target_include_directories(SandboxIR PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
# A revert meets the same few kinds of record in turn, which plain branches
# predict better than an indirect one.
set_source_files_properties(Journal/Revert.cpp
  PROPERTIES COMPILE_OPTIONS -fno-jump-tables)

sandboxir_add_layer(Analysis FOLDERS Analysis Pipeline
  LINKS SandboxIR SandboxIR::LLVMAnalysis)
sandboxir_add_layer(Utilities FOLDERS Utilities
  LINKS SandboxIRAnalysis SandboxIR::LLVMPasses)
sandboxir_add_layer(Search FOLDERS Search LINKS SandboxIRUtilities)
sandboxir_add_layer(Vectorize FOLDERS Passes/SLP Passes/Vectorize
  LINKS SandboxIRSearch SandboxIR::LLVMPasses)
# sandbox-stress is here because it needs no GoogleTest.
sandboxir_add_layer(Transforms
  FOLDERS Passes/LSR Passes/Shared Passes/Shrink Passes/Sink Passes/Try
          Passes/WidenIV Testing/Stress
  LINKS SandboxIRSearch)

# These headers must win over LLVM's own of the same names. An installed
# target's include folders would be system ones, like LLVM's; a plain -I is
# searched before all of those.
add_library(SandboxIRDropIn INTERFACE)
sandboxir_export(SandboxIRDropIn DropIn)
target_link_libraries(SandboxIRDropIn INTERFACE SandboxIRAnalysis)
target_compile_options(SandboxIRDropIn INTERFACE
  "$<BUILD_INTERFACE:-I${PROJECT_SOURCE_DIR}/include/sandboxir/DropIn>"
  "$<INSTALL_INTERFACE:-I$<INSTALL_PREFIX>/${CMAKE_INSTALL_INCLUDEDIR}/sandboxir/DropIn>")

if(NOT TARGET GTest::gmock)
  find_package(GTest QUIET CONFIG)
endif()
if(TARGET GTest::gmock)
  sandboxir_add_layer(Testing FOLDERS Testing/Fixture
    LINKS SandboxIR SandboxIR::LLVMAsmParser GTest::gmock GTest::gtest)
else()
  message(STATUS "SandboxIR: no GoogleMock, so no SandboxIR::Testing")
endif()
