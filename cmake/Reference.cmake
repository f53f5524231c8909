# The target `doxygen`, which writes the API reference to reference/html.

find_package(Doxygen QUIET)
if(NOT DOXYGEN_FOUND)
  add_custom_target(doxygen
    COMMAND "${CMAKE_COMMAND}" -E echo "Install doxygen, and configure again."
    COMMAND "${CMAKE_COMMAND}" -E false)
  return()
endif()

set(DOXYGEN_OUTPUT_DIRECTORY reference)
set(DOXYGEN_STRIP_FROM_PATH "${PROJECT_SOURCE_DIR}/include")
set(DOXYGEN_STRIP_FROM_INC_PATH "${PROJECT_SOURCE_DIR}/include")
set(DOXYGEN_INCLUDE_PATH "${PROJECT_SOURCE_DIR}/include")
# Not by pattern, which would also hide the macros there from the preprocessor.
set(DOXYGEN_EXCLUDE include/sandboxir/detail include/sandboxir/DropIn)
set(DOXYGEN_EXCLUDE_SYMBOLS detail)
# Most wrappers' methods mean what LLVM's do, and are declared by macros.
set(DOXYGEN_EXTRACT_ALL YES)
set(DOXYGEN_MACRO_EXPANSION YES)
set(DOXYGEN_JAVADOC_AUTOBRIEF YES)
set(DOXYGEN_HAVE_DOT NO)
set(DOXYGEN_QUIET YES)
if(SANDBOXIR_WERROR)
  set(DOXYGEN_WARN_AS_ERROR FAIL_ON_WARNINGS)
endif()
doxygen_add_docs(doxygen include/sandboxir COMMENT "Writing reference/html")
