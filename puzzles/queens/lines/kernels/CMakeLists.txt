# The SIMD kernel is compiled once for each instruction set. Highway marks only the kernel's own
# functions with that set, so no compiler flag lets it leak into code that every machine runs.
function(fanout_add_kernel isa entry)
  string(TOLOWER ${isa} name)
  add_library(fanout_kernel_${name} OBJECT lanes.cc)
  set_target_properties(fanout_kernel_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
  target_link_libraries(fanout_kernel_${name} PRIVATE fanout::engine)
  target_include_directories(fanout_kernel_${name} PRIVATE ../../.. ../../../include)
  target_include_directories(fanout_kernel_${name} SYSTEM PRIVATE ${FANOUT_HIGHWAY_INCLUDE_DIR})
  target_compile_definitions(fanout_kernel_${name} PRIVATE
    FANOUT_KERNEL_NAME=${entry} HWY_BASELINE_TARGETS=HWY_${isa} HWY_COMPILE_ONLY_STATIC
    HWY_DISABLE_PCLMUL_AES HWY_WANT_AVX3_DL)
  # Reassociating the look-ahead's sums makes GCC run out of registers.
  # Clang's tools read the Debug commands, and do not know the flag.
  target_compile_options(fanout_kernel_${name} PRIVATE
    $<$<AND:$<CXX_COMPILER_ID:GNU>,$<NOT:$<CONFIG:Debug>>>:-fno-tree-reassoc>)
  target_sources(fanout_puzzles PRIVATE $<TARGET_OBJECTS:fanout_kernel_${name}>)
  target_compile_definitions(fanout_puzzles PRIVATE FANOUT_KERNEL_${isa})
endfunction()

if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  message(STATUS "fanout: counting queens with the portable kernel on ${CMAKE_SYSTEM_PROCESSOR}")
elseif(NOT FANOUT_HIGHWAY_INCLUDE_DIR)
  message(WARNING "fanout: Highway 1.0 or later was not found, so counting queens will be slow")
else()
  fanout_add_kernel(AVX3_DL CountWithAvx512)
  fanout_add_kernel(AVX2 CountWithAvx2)
  fanout_add_kernel(SSE4 CountWithSse4)
endif()
