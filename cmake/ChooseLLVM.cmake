# Finds a supported LLVM: the one in LLVM_DIR, or else the newest installed.

set(SANDBOXIR_OLDEST_LLVM 19)
set(SANDBOXIR_NEWEST_LLVM 22)

if(NOT LLVM_FOUND)
  # Left alone, CMake would take the system's default LLVM, however old.
  set(llvm_hints)
  foreach(major RANGE ${SANDBOXIR_OLDEST_LLVM} ${SANDBOXIR_NEWEST_LLVM})
    list(PREPEND llvm_hints "/usr/lib/llvm-${major}")
  endforeach()
  find_package(LLVM QUIET CONFIG HINTS ${llvm_hints})
endif()

if(NOT LLVM_FOUND OR LLVM_VERSION_MAJOR LESS SANDBOXIR_OLDEST_LLVM)
  set(found "none was found")
  if(LLVM_FOUND)
    set(found "${LLVM_DIR} holds LLVM ${LLVM_PACKAGE_VERSION}")
  endif()
  # So that the next configure looks again.
  unset(LLVM_DIR CACHE)
  message(FATAL_ERROR
    "SandboxIR needs LLVM ${SANDBOXIR_OLDEST_LLVM} to "
    "${SANDBOXIR_NEWEST_LLVM}, but ${found}. On Debian, run\n"
    "  apt-get install llvm-${SANDBOXIR_NEWEST_LLVM}-dev\n"
    "Elsewhere, pass -DLLVM_DIR=<prefix>/lib/cmake/llvm.")
elseif(LLVM_VERSION_MAJOR GREATER SANDBOXIR_NEWEST_LLVM)
  message(WARNING "SandboxIR is untested with LLVM ${LLVM_PACKAGE_VERSION}.")
endif()
message(STATUS "SandboxIR: using LLVM ${LLVM_PACKAGE_VERSION} in ${LLVM_DIR}")

include("${CMAKE_CURRENT_LIST_DIR}/DescribeLLVM.cmake")
if(NOT SANDBOXIR_IS_TOP_LEVEL)
  get_directory_property(client_directory PARENT_DIRECTORY)
  sandboxir_keep_llvm("${client_directory}")
endif()

include("${CMAKE_CURRENT_LIST_DIR}/ImportLLVM.cmake")
