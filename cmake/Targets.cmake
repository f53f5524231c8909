# The functions that make this project's targets. Flags are set on each target,
# so none of them reaches a client.

# What a program needs to read IR and run any pass for any target.
sandboxir_import_llvm(SandboxIR::LLVMTools
  ${LLVM_TARGETS_TO_BUILD} BitWriter CodeGen IRPrinter IRReader Passes)

function(sandboxir_set_flags target)
  set_target_properties(${target} PROPERTIES
    CXX_STANDARD 17
    CXX_EXTENSIONS OFF
    CXX_SCAN_FOR_MODULES OFF
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    POSITION_INDEPENDENT_CODE ON
    UNITY_BUILD OFF
    DEFINE_SYMBOL "")
  target_compile_definitions(${target} PRIVATE
    SANDBOXIR_VERSION="${PROJECT_VERSION}")
  # -fPIC in programs too, or they could not share the precompiled header.
  target_compile_options(${target} PRIVATE
    -fPIC -Wall -Wextra -Wno-unused-parameter
    $<$<BOOL:${SANDBOXIR_WERROR}>:-Werror>)
endfunction()

# Adds a target that only precompiles cmake/Precompiled.h and the given headers.
function(sandboxir_add_precompiled_header target)
  set(source "${PROJECT_BINARY_DIR}/Empty.cpp")
  file(CONFIGURE OUTPUT "${source}" CONTENT "")
  add_library(${target} OBJECT EXCLUDE_FROM_ALL "${source}")
  sandboxir_set_flags(${target})
  target_link_libraries(${target} PRIVATE SandboxIR::LLVMCore)
  target_precompile_headers(${target} PRIVATE
    "${PROJECT_SOURCE_DIR}/cmake/Precompiled.h" ${ARGN})
endfunction()

sandboxir_add_precompiled_header(SandboxIRPrecompiled)

# Gives a library or tool the project's flags and precompiled header.
function(sandboxir_configure_target target)
  sandboxir_set_flags(${target})
  target_precompile_headers(${target} REUSE_FROM SandboxIRPrecompiled)
endfunction()

# Sets `result` to every source below the given folders.
function(sandboxir_find_sources result)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Makes a target known as SandboxIR::<name>, here and in the installed package.
function(sandboxir_export target name)
  add_library(SandboxIR::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
endfunction()

# sandboxir_add_layer(<name> FOLDERS <folder>... LINKS <target>...)
function(sandboxir_add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LINKS")
  set(target SandboxIR${name})
  if(name STREQUAL "SandboxIR")
    set(target SandboxIR)
  endif()
  sandboxir_find_sources(sources ${arg_FOLDERS})
  add_library(${target} STATIC ${sources})
  sandboxir_configure_target(${target})
  sandboxir_export(${target} ${name})
  target_link_libraries(${target} PUBLIC ${arg_LINKS})
  if(NOT SANDBOXIR_INSTALL)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()
