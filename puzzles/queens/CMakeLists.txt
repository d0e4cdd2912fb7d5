# The SIMD kernels are compiled once for each instruction set. Highway marks only a kernel's own
# functions with that set, so no compiler flag lets it leak into code that every machine runs.
function(fanout_add_kernel source entry)
  add_library(fanout_${entry} OBJECT ${source})
  set_target_properties(fanout_${entry} PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
  target_link_libraries(fanout_${entry} PRIVATE fanout::engine)
  target_include_directories(fanout_${entry} PRIVATE .. ../include)
  target_include_directories(fanout_${entry} SYSTEM PRIVATE ${FANOUT_HIGHWAY_INCLUDE_DIR})
  # Highway's own assertions would need its library, which is slow to load.
  target_compile_definitions(fanout_${entry} PRIVATE
    FANOUT_KERNEL_NAME=${entry} HWY_IS_DEBUG_BUILD=0 ${ARGN})
  # Reassociating a kernel's sums makes GCC run out of registers.
  # Clang's tools read the Debug commands, and do not know the flag.
  target_compile_options(fanout_${entry} PRIVATE
    $<$<AND:$<CXX_COMPILER_ID:GNU>,$<NOT:$<CONFIG:Debug>>>:-fno-tree-reassoc>)
  target_sources(fanout_puzzles PRIVATE $<TARGET_OBJECTS:fanout_${entry}>)
endfunction()

# Tells the one file that chooses among the kernels which there are.
function(fanout_announce_kernels macro)
  set_property(SOURCE instruction_sets.cc TARGET_DIRECTORY fanout_puzzles
               APPEND PROPERTY COMPILE_DEFINITIONS ${macro})
endfunction()

set_source_files_properties(instruction_sets.cc TARGET_DIRECTORY fanout_puzzles
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(NOT FANOUT_HIGHWAY_INCLUDE_DIR)
  message(WARNING "fanout: Highway 1.0 or later was not found, so counting queens will be slow")
  return()
endif()

set(join join/kernel/count_units.cc)
set(colours colours/kernel/count_units.cc)
fanout_announce_kernels(FANOUT_HAS_HIGHWAY)
fanout_add_kernel(${join} JoinPortably HWY_COMPILE_ONLY_SCALAR)
fanout_add_kernel(${colours} ColoursPortably HWY_COMPILE_ONLY_SCALAR)

# The three kernels that every vector instruction set has.
set(only HWY_COMPILE_ONLY_STATIC HWY_DISABLE_PCLMUL_AES HWY_BASELINE_TARGETS=HWY_)
function(fanout_add_kernels_with name)
  fanout_add_kernel(lines/kernels/lanes.cc CountWith${name} ${ARGN})
  fanout_add_kernel(${join} JoinWith${name} ${ARGN})
  fanout_add_kernel(${colours} ColoursWith${name} ${ARGN})
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  # Highway marks its functions with this extension, and GCC inlines them only into functions that
  # have it too, such as std::array's. No kernel uses its instructions.
  add_compile_options(-march=armv8-a+crypto)
  fanout_announce_kernels(FANOUT_HAS_NEON_KERNELS)
  fanout_add_kernels_with(Neon ${only}NEON)
  return()
endif()

if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  message(STATUS "fanout: counting queens with the portable kernels on ${CMAKE_SYSTEM_PROCESSOR}")
  return()
endif()

fanout_announce_kernels(FANOUT_HAS_X86_KERNELS)
fanout_add_kernels_with(Avx512 ${only}AVX3_DL HWY_WANT_AVX3_DL)
fanout_add_kernels_with(Avx512bw ${only}AVX3)
fanout_add_kernels_with(Avx2 ${only}AVX2)
fanout_add_kernels_with(Sse4 ${only}SSE4)
fanout_add_kernel(pairs/kernel.cc CountPairsWithAvx512 ${only}AVX3_DL HWY_WANT_AVX3_DL)
fanout_add_kernel(pairs/kernel.cc CountPairsWithSse4 ${only}SSE4)

# Under a sanitizer, optimising a kernel takes up to a minute. These repeat the source of AVX2's, and
# their tests are short.
if(FANOUT_SANITIZE)
  foreach(entry JoinPortably JoinWithSse4 JoinWithAvx512bw ColoursPortably ColoursWithSse4
                ColoursWithAvx512bw)
    target_compile_options(fanout_${entry} PRIVATE -O0)
  endforeach()
endif()
