# What `cpack` makes: a tarball, and a Debian package.

set(CPACK_GENERATOR TGZ DEB)
string(TOLOWER
  "sandboxir-${PROJECT_VERSION}-llvm${LLVM_VERSION_MAJOR}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
  CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_CONTACT "The SandboxIR project")
set(CPACK_PACKAGE_VENDOR "${CPACK_PACKAGE_CONTACT}")
set(CPACK_PACKAGE_DESCRIPTION
  "C++ libraries for speculative passes, sandbox-opt and a pass plugin,
for LLVM ${LLVM_VERSION_MAJOR}.")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git" "${PROJECT_SOURCE_DIR}/build")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
if(LLVM_LINK_LLVM_DYLIB)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libllvm${LLVM_VERSION_MAJOR}")
endif()
# Adds the versions of the C and C++ libraries that the programs need.
find_program(SANDBOXIR_DPKG_SHLIBDEPS dpkg-shlibdeps)
find_program(SANDBOXIR_FILE file)
if(SANDBOXIR_DPKG_SHLIBDEPS AND SANDBOXIR_FILE)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "llvm-${LLVM_VERSION_MAJOR}-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-${LLVM_VERSION_MAJOR}, libgmock-dev")

include(CPack)
