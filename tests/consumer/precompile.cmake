# For the test that compiles each of fanout's files by itself, which would otherwise spend minutes on
# these. The search's public headers include them all.
foreach(library fanout_engine fanout_puzzles)
  cmake_language(EVAL CODE "cmake_language(DEFER CALL target_precompile_headers ${library} PRIVATE
    <algorithm> <chrono> <filesystem> <functional> <memory_resource> <mutex> <set> <stop_token>
    <absl/container/flat_hash_set.h> <absl/functional/function_ref.h> <absl/numeric/int128.h>)")
endforeach()
