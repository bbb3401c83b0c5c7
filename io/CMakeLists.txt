file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(varsieve_io STATIC ${sources})
target_include_directories(varsieve_io PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(varsieve_io PUBLIC varsieve)
