# Sets `result` to a description of the LLVM that find_package(LLVM) found. Code
# that was compiled for one LLVM links with another of the same description.
function(sandboxir_describe_llvm result)
  if(NOT LLVM_FOUND)
    set(${result} "no LLVM" PARENT_SCOPE)
    return()
  endif()

  set(rtti without)
  if(LLVM_ENABLE_RTTI)
    set(rtti with)
  endif()
  # These change the layout of LLVM's classes, and by default follow assertions.
  string(TOUPPER "${LLVM_ABI_BREAKING_CHECKS}" setting)
  set(checks without)
  if(setting STREQUAL "FORCE_ON" OR
     (LLVM_ENABLE_ASSERTIONS AND NOT setting STREQUAL "FORCE_OFF"))
    set(checks with)
  endif()
  set(${result} "LLVM ${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR} (${rtti} RTTI, \
${checks} the ABI-breaking checks of assertions)" PARENT_SCOPE)
endfunction()

# Stops if `directory` goes on to find another version of LLVM. Its code would
# get the headers of one and the libraries of the other.
function(sandboxir_keep_llvm directory)
  # A deferred call reads its arguments only when it runs.
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${directory}]]
    CALL sandboxir_check_llvm ${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR})")
endfunction()

function(sandboxir_check_llvm ours)
  set(theirs ${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR})
  if(LLVM_FOUND AND NOT theirs STREQUAL ours)
    message(FATAL_ERROR
      "SandboxIR uses LLVM ${ours}, but this project then found LLVM "
      "${theirs}. Call find_package(LLVM) before bringing in SandboxIR.")
  endif()
endfunction()
