# Makes the targets fanout::zstd and fanout::utf8proc, for fanout's build and for its installed
# package. Not every system's copies come with a CMake package.
function(fanout_import_library name)
  if(NOT TARGET fanout::${name})
    string(TOUPPER FANOUT_${name} setting)
    find_path(${setting}_INCLUDE_DIR ${name}.h REQUIRED)
    find_library(${setting}_LIBRARY ${name} REQUIRED)
    add_library(fanout::${name} UNKNOWN IMPORTED)
    set_target_properties(fanout::${name} PROPERTIES IMPORTED_LOCATION ${${setting}_LIBRARY}
                          INTERFACE_INCLUDE_DIRECTORIES ${${setting}_INCLUDE_DIR})
  endif()
endfunction()

fanout_import_library(zstd)
fanout_import_library(utf8proc)
