# The build's settings. Inside another project it builds only the libraries
# that are linked, and leaves that project's settings alone.

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}"
  SANDBOXIR_IS_TOP_LEVEL)

set(SANDBOXIR_BUILD_TESTS OFF)
if(SANDBOXIR_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests" ON)
  set(SANDBOXIR_BUILD_TESTS ${BUILD_TESTING})

  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The type of build" FORCE)
  endif()
  set(CMAKE_INSTALL_LIBDIR lib CACHE STRING "Where libraries are installed")
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
  set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
endif()

option(SANDBOXIR_BUILD_TOOLS "Build sandbox-opt and the pass plugin"
  ${SANDBOXIR_IS_TOP_LEVEL})
option(SANDBOXIR_INSTALL "Make install rules" ${SANDBOXIR_IS_TOP_LEVEL})

# A new warning in some other compiler should not stop a user's build.
set(is_reference_compiler OFF)
if(SANDBOXIR_BUILD_TESTS AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang"
   AND CMAKE_CXX_COMPILER_VERSION MATCHES "^22\\.")
  set(is_reference_compiler ON)
endif()
option(SANDBOXIR_WERROR "Treat warnings as errors" ${is_reference_compiler})

if(SANDBOXIR_INSTALL)
  include(GNUInstallDirs)
endif()
