# Describes the LLVM that find_package(LLVM) found as targets. The installed
# package runs this too, so that it holds no path of the machine that built it.

function(sandboxir_import_llvm name)
  if(TARGET ${name})
    return()
  endif()
  if(LLVM_LINK_LLVM_DYLIB)
    set(libraries LLVM)
  else()
    llvm_map_components_to_libnames(libraries ${ARGN})
  endif()
  separate_arguments(definitions NATIVE_COMMAND "${LLVM_DEFINITIONS}")

  # Global, so that a project that builds us in a subdirectory sees it too.
  add_library(${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${name} INTERFACE ${LLVM_INCLUDE_DIRS})
  target_compile_definitions(${name} INTERFACE ${definitions})
  target_compile_features(${name} INTERFACE cxx_std_17)
  if(NOT LLVM_ENABLE_RTTI)
    target_compile_options(${name} INTERFACE
      $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
  endif()
  # A process must hold one LLVM, so a plugin takes its host's.
  set(is_plugin $<STREQUAL:$<TARGET_PROPERTY:TYPE>,MODULE_LIBRARY>)
  foreach(library IN LISTS libraries)
    target_link_libraries(${name} INTERFACE $<$<NOT:${is_plugin}>:${library}>)
  endforeach()
endfunction()

sandboxir_import_llvm(SandboxIR::LLVMCore Core Support)
sandboxir_import_llvm(SandboxIR::LLVMAnalysis
  Analysis AsmPrinter BitReader BitWriter CodeGen MC MCA Object Target
  TargetParser TransformUtils)
sandboxir_import_llvm(SandboxIR::LLVMPasses Passes)
sandboxir_import_llvm(SandboxIR::LLVMAsmParser AsmParser)
