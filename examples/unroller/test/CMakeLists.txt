find_package(GTest REQUIRED CONFIG)
find_package(SandboxIR REQUIRED CONFIG COMPONENTS Testing)
add_executable(UnrollerTests UnrollerTest.cpp)
target_link_libraries(UnrollerTests
  PRIVATE Unroller SandboxIR::Testing GTest::gtest_main)
add_test(NAME unit COMMAND UnrollerTests)

find_program(LIT NAMES lit llvm-lit lit.py NAMES_PER_DIR REQUIRED
  HINTS "${LLVM_TOOLS_BINARY_DIR}" "${LLVM_INSTALL_PREFIX}/build/utils/lit")
add_test(NAME lit
  COMMAND "${LIT}" -v "${CMAKE_CURRENT_SOURCE_DIR}"
          "-Dplugin=$<TARGET_FILE:UnrollerPlugin>"
          "-Dtools=${LLVM_TOOLS_BINARY_DIR}"
          "-Doutput=${CMAKE_CURRENT_BINARY_DIR}")
