find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX /main.cpp$)
add_library(varsieve_verbs STATIC ${sources})
compile_by_folder(varsieve_verbs)
target_link_libraries(varsieve_verbs PUBLIC varsieve_io PRIVATE CLI11::CLI11)

add_executable(varsieve_cli main.cpp)
set_target_properties(varsieve_cli PROPERTIES OUTPUT_NAME varsieve
                                              RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(varsieve_cli PRIVATE varsieve_verbs)
install(TARGETS varsieve_cli)

add_subdirectory(packaging)
