find_package(GTest REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${sources})
compile_by_folder(test_support)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC VARSIEVE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC varsieve_io GTest::gmock_main)

# One program for each folder of tests. Their own code is not worth the time to optimise.
foreach(folder core io conformance)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  compile_by_folder(${folder}_tests)
  target_compile_options(${folder}_tests PRIVATE -O0)
  target_link_libraries(${folder}_tests PRIVATE test_support)
  add_test(NAME ${folder} COMMAND ${folder}_tests --gtest_brief=1)
endforeach()
set_tests_properties(conformance PROPERTIES SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]")
