#include "saving/rule_hashes.h"

#include <link.h>

#include <algorithm>
#include <cstdio>
#include <memory_resource>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "fanout/internal/system/files.h"
#include "fanout/internal/system/mix.h"

namespace fanout::internal {
namespace {

// The same for the same bytes, however they are cut up.
class StreamHash {
 public:
  explicit StreamHash(SearchContext& context) : context_(context) {}

  void Add(Run bytes) {
    constexpr uint64_t kBytesPerLook = uint64_t{1} << 20;
    for (const std::byte byte : bytes) {
      hash_ = Mix(hash_ ^ std::to_integer<uint64_t>(byte));
      if (++bytes_ % kBytesPerLook == 0) context_.Poll();
    }
  }

  uint64_t hash() const { return hash_; }

 private:
  SearchContext& context_;
  uint64_t hash_ = 0;
  uint64_t bytes_ = 0;
};

// A program may be hundreds of megabytes, so this takes a word at a time.
uint64_t HashOfFile(SearchContext& context, const std::filesystem::path& path) {
  const File file = OpenFile(path, "re");
  std::vector<uint64_t> words(size_t{8} << 10);
  uint64_t hash = 0;
  while (const size_t got =
             std::fread(words.data(), 1, std::span(words).size_bytes(), file.get())) {
    context.Poll();
    for (const uint64_t word : words) hash = Mix(hash ^ word);
    hash = Mix(hash ^ got);
  }
  if (std::ferror(file.get()) != 0) ThrowFileError("read", path);
  return hash;
}

// Only whole layers count, so the order of the moves makes no difference.
DataHash HashOfFirstLayers(SearchContext& context, Run starts, const Bounding& bounding) {
  constexpr uint64_t kMostMoves = uint64_t{1} << 21;
  constexpr size_t kMostBytes = size_t{1} << 20;
  const size_t most_states = kMostBytes / std::max(context.state_bytes(), sizeof(uint64_t));
  const ErasedPuzzle& puzzle = context.puzzle();
  const std::unique_ptr<StateTable> seen = puzzle.NewTable(std::pmr::new_delete_resource());
  std::vector<std::byte> next;
  uint64_t moves = 0;
  const auto is_too_large = [&] { return moves > kMostMoves || seen->size() > most_states; };
  const auto add = [&](Run states) {
    if (is_too_large()) return;
    seen->Insert(states, Cache::kWarm,
                 [&](Run fresh) { next.insert(next.end(), fresh.begin(), fresh.end()); });
  };
  context.ForEachChunk({starts}, add);
  uint64_t hash = 0;
  while (!next.empty()) {
    const std::vector<std::byte> layer = std::exchange(next, {});
    uint64_t sum = 0;
    context.ForEachState(layer, [&](Run state) {
      if (is_too_large()) return;
      const uint64_t from =
          Mix(puzzle.Hash(state) ^ static_cast<uint64_t>(puzzle.Bound(state, bounding)));
      puzzle.Expand(context, state, {}, [&](Run successors) {
        context.ForEachState(successors, [&](Run to) { sum += Mix(from ^ puzzle.Hash(to)); });
        moves += successors.size() / context.state_bytes();
        add(successors);
      });
    });
    if (is_too_large()) return {hash, false};
    hash = Mix(hash ^ sum);
  }
  return {hash, true};
}

// Empty for the program itself.
std::string LibraryThatHolds(const void* address) {
  struct Query {
    uintptr_t address;
    const char* library = "";
  } query{reinterpret_cast<uintptr_t>(address)};
  const auto look_in = [](dl_phdr_info* object, size_t /*size*/, void* data) {
    Query& own = *static_cast<Query*>(data);
    for (const auto& part : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
      if (part.p_type == PT_LOAD && own.address - object->dlpi_addr - part.p_vaddr < part.p_memsz)
        own.library = object->dlpi_name;
    }
    return 0;
  };
  dl_iterate_phdr(look_in, &query);
  return query.library;
}

}  // namespace

DataHash HashOfData(SearchContext& context, Run starts, const Bounding& bounding) {
  if (const auto& given = context.options().checkpoint_data) return {HashOfName(*given)};
  StreamHash members(context);
  const bool has_read_all = context.puzzle().VisitOwnData([&](Run bytes) { members.Add(bytes); });
  const DataHash layers = HashOfFirstLayers(context, starts, bounding);
  return {Mix(members.hash()) ^ layers.hash, has_read_all || layers.is_whole};
}

uint64_t HashOfProgram(SearchContext& context) {
  static const uint64_t kOfProgram = HashOfFile(context, "/proc/self/exe");
  const std::string library = LibraryThatHolds(context.puzzle().AddressInOwnCode());
  return library.empty() ? kOfProgram : kOfProgram ^ HashOfFile(context, library);
}

}  // namespace fanout::internal
