find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(SANDBOXIR_LIT NAMES lit llvm-lit lit.py NAMES_PER_DIR
  HINTS "${LLVM_TOOLS_BINARY_DIR}" "${LLVM_INSTALL_PREFIX}/build/utils/lit")
find_program(SANDBOXIR_FILECHECK FileCheck HINTS "${LLVM_TOOLS_BINARY_DIR}")
if(NOT SANDBOXIR_LIT OR NOT SANDBOXIR_FILECHECK)
  message(FATAL_ERROR
    "The tests need lit and FileCheck. On Debian, run\n"
    "  apt-get install llvm-${LLVM_VERSION_MAJOR}-tools\n"
    "or leave the tests out with -DBUILD_TESTING=OFF.")
endif()

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_library(ExtensionPlugin MODULE slp/Inputs/ExtensionPlugin.cpp)
sandboxir_configure_target(ExtensionPlugin)
set_target_properties(ExtensionPlugin PROPERTIES PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
target_link_libraries(ExtensionPlugin PRIVATE SandboxIR::Vectorize)

set(lit "${SANDBOXIR_LIT}" -sv "${CMAKE_CURRENT_BINARY_DIR}")
add_test(NAME lit COMMAND ${lit})
set_tests_properties(lit PROPERTIES LABELS lit)
add_custom_target(check-lit COMMAND ${lit} USES_TERMINAL)
add_dependencies(check-lit ExtensionPlugin sandbox-opt SandboxIRPlugin SandboxIRTesting)
