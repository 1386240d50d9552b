# Builds the model for the wheel. In a checkout, paxsim/engines/model.py compiles it on demand.

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter)

set(EXTENSION ${CMAKE_CURRENT_SOURCE_DIR}/../src)
set(TABLE ${EXTENSION}/arch/riscv/pax)
set(GENERATED ${CMAKE_CURRENT_BINARY_DIR}/generated)

file(GLOB TABLE_SOURCES CONFIGURE_DEPENDS ${TABLE}/instructions/* ${TABLE}/paxgen/*.py)
add_custom_command(
    OUTPUT ${GENERATED}/pax_table.hh
    COMMAND ${CMAKE_COMMAND} -E make_directory ${GENERATED}
    COMMAND Python::Interpreter -B ${TABLE}/generate.py ${GENERATED}
    DEPENDS ${TABLE}/generate.py ${TABLE}/pax_units.py ${TABLE_SOURCES})

file(GLOB SOURCES CONFIGURE_DEPENDS *.cc)
add_executable(paxsim-model ${SOURCES} ${GENERATED}/pax_table.hh)
target_include_directories(paxsim-model PRIVATE ${EXTENSION} ${GENERATED})
target_link_libraries(paxsim-model PRIVATE ${CMAKE_DL_LIBS})
target_compile_features(paxsim-model PRIVATE cxx_std_17)
target_compile_options(paxsim-model PRIVATE -O2)
set_target_properties(paxsim-model PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
install(TARGETS paxsim-model DESTINATION paxsim/bin)
