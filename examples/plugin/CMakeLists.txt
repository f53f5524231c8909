cmake_minimum_required(VERSION 3.20)
project(CheapMul C CXX)

find_package(SandboxIR REQUIRED CONFIG)

add_library(CheapMul OBJECT CheapMul.cpp)
set_target_properties(CheapMul PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(CheapMul PUBLIC SandboxIR::Search)

# A MODULE takes LLVM's symbols from the program that loads it.
add_library(CheapMulPlugin MODULE Plugin.cpp)
set_target_properties(CheapMulPlugin PROPERTIES PREFIX "")
target_link_libraries(CheapMulPlugin PRIVATE CheapMul)

option(BUILD_TESTING "Build the tests" ON)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(test)
endif()
