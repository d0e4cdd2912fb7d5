# Makes the target fanout::zstd, for fanout's build and for its installed package. Not every system's
# zstd comes with a CMake package.
if(NOT TARGET fanout::zstd)
  find_path(FANOUT_ZSTD_INCLUDE_DIR zstd.h REQUIRED)
  find_library(FANOUT_ZSTD_LIBRARY zstd REQUIRED)
  add_library(fanout::zstd UNKNOWN IMPORTED)
  set_target_properties(fanout::zstd PROPERTIES IMPORTED_LOCATION ${FANOUT_ZSTD_LIBRARY}
                        INTERFACE_INCLUDE_DIRECTORIES ${FANOUT_ZSTD_INCLUDE_DIR})
endif()
