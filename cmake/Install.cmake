# Install rules, and the package that find_package(SandboxIR) reads.

include(CMakePackageConfigHelpers)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/SandboxIR")

install(DIRECTORY include/sandboxir TYPE INCLUDE)
install(FILES LICENSE
  DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/sandboxir")

install(
  TARGETS SandboxIR SandboxIRAnalysis SandboxIRUtilities SandboxIRSearch
          SandboxIRVectorize SandboxIRTransforms SandboxIRDropIn
  EXPORT SandboxIRTargets
  INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT SandboxIRTargets
  NAMESPACE SandboxIR:: DESTINATION "${package_dir}")

# A set of its own, so that only its clients need GoogleTest.
if(TARGET SandboxIRTesting)
  install(TARGETS SandboxIRTesting EXPORT SandboxIRTestingTargets)
  install(EXPORT SandboxIRTestingTargets
    NAMESPACE SandboxIR:: DESTINATION "${package_dir}")
endif()

sandboxir_describe_llvm(llvm_description)
configure_file(cmake/SandboxIRConfig.cmake.in SandboxIRConfig.cmake @ONLY)
# What is written against one release builds with every later one.
write_basic_package_version_file(SandboxIRConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion)
install(
  FILES "${PROJECT_BINARY_DIR}/SandboxIRConfig.cmake"
        "${PROJECT_BINARY_DIR}/SandboxIRConfigVersion.cmake"
        cmake/DescribeLLVM.cmake cmake/ImportLLVM.cmake
  DESTINATION "${package_dir}")
