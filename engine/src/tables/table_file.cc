// Saves and loads a distance table. docs/distance-tables.md describes the format.
#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "fanout/cluster.h"
#include "fanout/draft_file.h"
#include "system/crc32.h"
#include "tables/distance_arrays.h"
#include "tables/rank_loops.h"

namespace fanout::internal {
namespace {

static_assert(std::endian::native == std::endian::little, "the file's numbers are little-endian");

constexpr std::array kTableMagic{'f', 'a', 'n', 'o', 'u', 't', ' ', 't', 'a', 'b', 'l', 'e'};
constexpr uint32_t kTableVersion = 1;
constexpr size_t kPieceBytes = size_t{4} << 20;

struct TableHeader {
  std::array<char, kTableMagic.size()> magic = kTableMagic;
  uint32_t version = kTableVersion;
  uint64_t ranks = 0;
  uint64_t name_hash = 0;
  uint64_t goals_hash = 0;
  uint64_t moves_hash = 0;
  int32_t beyond = 0;
  uint32_t has_far = 0;
};
static_assert(std::has_unique_object_representations_v<TableHeader>);

// It refuses most other puzzles before their table is read. Past a million ranks it is of a sample.
// The order of a state's moves makes no difference.
uint64_t HashOfMoves(SearchContext& context) {
  constexpr uint64_t kMostSamples = uint64_t{1} << 20;
  constexpr uint64_t kSamplesPerTask = 1024;
  const uint64_t count = context.puzzle().RankCount();
  const uint64_t samples = std::min(count, kMostSamples);
  std::atomic<uint64_t> sum = 0;
  ForEachStretch(context, samples, kSamplesPerTask, [&](uint64_t begin, uint64_t end) {
    std::vector<uint64_t> ranks;
    for (uint64_t i = begin; i < end; ++i) ranks.push_back(samples == count ? i : Mix(i) % count);
    uint64_t own_sum = 0;
    ForEachMoveFrom(context, ranks, [&](uint64_t from, int cost, uint64_t to) {
      own_sum += Mix(Mix(Mix(from) ^ to) ^ static_cast<uint64_t>(cost));
    });
    sum += own_sum;
  });
  return sum;
}

// Calls `use(piece)` for each piece of the bytes in turn, and returns their checksum.
template <typename Byte>
uint32_t ForEachPiece(SearchContext& context, std::span<Byte> bytes, auto use) {
  uint32_t checksum = 0;
  for (size_t at = 0; at < bytes.size(); at += kPieceBytes) {
    context.Poll();
    const std::span<Byte> piece = bytes.subspan(at, std::min(kPieceBytes, bytes.size() - at));
    use(piece);
    checksum = Crc32(piece, checksum);
  }
  return checksum;
}

void WriteSection(SearchContext& context, DraftFile& draft, Run bytes) {
  const auto append = [&](Run piece) {
    draft.Append({reinterpret_cast<const char*>(piece.data()), piece.size()});
  };
  const uint32_t checksum = ForEachPiece(context, bytes, append);
  append(RunOf(checksum));
}

class TableReader {
 public:
  TableReader(SearchContext& context, const std::filesystem::path& path)
      : context_(context), path_(path), file_(OpenFile(path, "re")) {}

  TableHeader ReadHeader() {
    TableHeader header{.magic = {}};
    const bool is_whole = Read(std::as_writable_bytes(std::span(&header, 1)));
    if (header.magic != kTableMagic) Refuse("is not a fanout distance table");
    if (is_whole && header.version > kTableVersion) {
      Refuse("has format version " + std::to_string(header.version) +
             ", which needs a newer fanout");
    }
    RequireChecksum(Crc32(RunOf(header)));
    return header;
  }

  void ReadSection(std::span<std::byte> bytes) {
    // If the file ends early, so does the checksum.
    RequireChecksum(
        ForEachPiece(context_, bytes, [&](std::span<std::byte> piece) { Read(piece); }));
  }

  void RequireEnd() {
    if (std::array<std::byte, 1> extra{}; Read(extra)) ThrowDamaged("there is more after its end");
  }

  [[noreturn]] void Refuse(const std::string& cause) const {
    throw std::invalid_argument(path_.string() + ' ' + cause);
  }

 private:
  bool Read(std::span<std::byte> bytes) {
    const size_t got = std::fread(bytes.data(), 1, bytes.size(), file_.get());
    if (std::ferror(file_.get()) != 0) ThrowFileError("read", path_);
    return got == bytes.size();
  }

  void RequireChecksum(uint32_t expected) {
    uint32_t checksum = 0;
    if (!Read(std::as_writable_bytes(std::span(&checksum, 1)))) ThrowDamaged("it is cut short");
    if (checksum != expected) ThrowDamaged("a checksum does not match");
  }

  [[noreturn]] void ThrowDamaged(const std::string& cause) const {
    throw std::runtime_error(path_.string() + " is damaged: " + cause);
  }

  SearchContext& context_;
  const std::filesystem::path& path_;
  File file_;
};

}  // namespace

Outcome SaveDistances(const ErasedPuzzle& puzzle, const Distances& distances, TableFile file,
                      SearchOptions options) {
  options = ForThisProcessAlone(options);
  SearchContext context(puzzle, options, {});
  const DistanceArrays& arrays = distances.arrays();
  const auto save = [&] {
    DraftFile draft(file.path);
    const TableHeader header{.ranks = arrays.ranks,
                             .name_hash = HashOfName(file.name),
                             .goals_hash = arrays.goals_hash,
                             .moves_hash = HashOfMoves(context),
                             .beyond = arrays.beyond,
                             .has_far = arrays.far_slab ? 1U : 0U};
    WriteSection(context, draft, RunOf(header));
    WriteSection(context, draft, std::as_bytes(arrays.near()));
    WriteSection(context, draft, std::as_bytes(arrays.far()));
    draft.Commit();
  };
  return RunUntilLimit(nullptr, save).value_or(Outcome::kExhausted);
}

DistancesResult LoadDistances(const ErasedPuzzle& puzzle, Run goals, TableFile file,
                              SearchOptions options) {
  options = ForThisProcessAlone(options);
  SearchContext context(puzzle, options, {});
  DistancesResult result;
  const auto load = [&] {
    TableReader reader(context, file.path);
    const TableHeader header = reader.ReadHeader();
    const std::string another = "is another puzzle's table: ";
    if (header.name_hash != HashOfName(file.name)) reader.Refuse(another + "the names differ");
    if (header.ranks != puzzle.RankCount()) reader.Refuse(another + "the numbers of ranks differ");
    if (header.goals_hash != HashOfGoals(context, goals))
      reader.Refuse(another + "the goals differ");
    if (header.moves_hash != HashOfMoves(context)) reader.Refuse(another + "the moves differ");
    auto arrays = std::make_shared<DistanceArrays>(context, goals);
    arrays->beyond = header.beyond;
    if (header.has_far != 0) arrays->AllowFar(context);
    reader.ReadSection(std::as_writable_bytes(arrays->near()));
    reader.ReadSection(std::as_writable_bytes(arrays->far()));
    reader.RequireEnd();
    Distances distances(std::move(arrays));
    if (!AreRightDistances(context, goals, distances)) reader.Refuse(another + "the moves differ");
    result.outcome = header.beyond == kUnreachable ? Outcome::kExhausted : Outcome::kDepthLimit;
    result.distances = std::move(distances);
  };
  if (const auto limit = RunUntilLimit(nullptr, load)) result.outcome = *limit;
  result.cost = context.Cost();
  return result;
}

}  // namespace fanout::internal
