# The wheel: the compiled model, and the sources that paxsim compiles or hands to gem5.

cmake_minimum_required(VERSION 3.18)
project(paxsim LANGUAGES CXX)

add_subdirectory(model)

install(
    DIRECTORY src configs workloads model rtl examples
    DESTINATION paxsim/data
    USE_SOURCE_PERMISSIONS
    PATTERN __pycache__ EXCLUDE)
install(FILES SConstruct-patch DESTINATION paxsim/data)
