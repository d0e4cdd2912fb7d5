#include "saving/layer_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include "saving/rank_records.h"
#include "system/crc32.h"
#include "system/set_bits.h"

namespace fanout::internal {
namespace {

static_assert(std::endian::native == std::endian::little, "layer files are little-endian");
static_assert(std::has_unique_object_representations_v<BlockPlace> && sizeof(LayerFooter) == 32);

constexpr size_t kBlocksToReadAhead = 8;

size_t MostBytesIn(const std::vector<BlockPlace>& places) {
  return places.empty() ? 0 : std::ranges::max(places, {}, &BlockPlace::bytes).bytes;
}

}  // namespace

std::array<Run, 3> LayerIndex::Parts() const {
  return {std::as_bytes(std::span(places)), first_states,
          RunOf(footer).first(offsetof(LayerFooter, checksum))};
}

uint32_t LayerIndex::Checksum() const {
  uint32_t checksum = 0;
  for (const Run part : Parts()) checksum = Crc32(part, checksum);
  return checksum;
}

LayerFile::LayerFile(LayerFolder& folder, std::filesystem::path path)
    : folder_(folder), path_(std::move(path)), is_kept_(true) {
  ReadIndex();
  most_block_bytes_ = MostBytesIn(index_.places);
  folder_.context().NoteDiskTaken(bytes_);
}

LayerFile::LayerFile(LayerFolder& folder, std::filesystem::path path, LayerIndex index,
                     uint64_t bytes)
    : folder_(folder),
      path_(std::move(path)),
      index_(std::move(index)),
      most_block_bytes_(MostBytesIn(index_.places)),
      bytes_(bytes),
      is_kept_(false) {}

LayerFile::~LayerFile() {
  if (!is_kept_) folder_.Remove(path_, bytes_);
}

void LayerFile::ReadIndex() {
  const File file(std::fopen(path_.c_str(), "re"));
  if (!file && errno == ENOENT) ThrowDamaged("it is missing");
  if (!file) ThrowFileError("open", path_);
  uint64_t end = bytes_ = std::filesystem::file_size(path_);
  const auto read_before_end = [&](std::span<std::byte> part) {
    if (part.size() > end) ThrowDamaged("it is cut short");
    ReadAt(file, end -= part.size(), part);
  };
  auto& [places, first_states, footer] = index_;
  read_before_end(std::as_writable_bytes(std::span(&footer, 1)));
  const size_t state_bytes = folder_.context().state_bytes();
  const size_t first_state_bytes = is_sorted() ? state_bytes : 0;
  const bool has_rank_bits = footer.form == LayerForm::kRankBits;
  if (footer.state_bytes != state_bytes || footer.form > LayerForm::kRankBits ||
      footer.blocks > end / (sizeof(BlockPlace) + first_state_bytes) ||
      (has_rank_bits && footer.ranks_in_block - 1 >= kMostBlockSize)) {
    ThrowDamaged("it does not end as a layer does");
  }
  first_states.resize(footer.blocks * first_state_bytes);
  read_before_end(first_states);
  places.resize(footer.blocks);
  read_before_end(std::as_writable_bytes(std::span(places)));
  if (footer.checksum != index_.Checksum()) ThrowDamaged("its index's checksum does not match");
  for (const BlockPlace& place : places) {
    if (place.bytes == 0 || place.bytes % (has_rank_bits ? sizeof(uint64_t) : state_bytes) != 0)
      ThrowDamaged("a block's size is impossible");
  }
}

void LayerFile::ReadAt(const File& file, uint64_t offset, std::span<std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t got =
        pread(fileno(file.get()), bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (got == 0) ThrowDamaged("it is cut short");
    if (got < 0 && errno != EINTR) ThrowFileError("read", path_);
    const size_t done = got < 0 ? 0 : static_cast<size_t>(got);
    bytes = bytes.subspan(done);
    offset += done;
  }
}

LayerFile::Stretch LayerFile::StretchFrom(size_t first, size_t end_block) const {
  Stretch stretch{index_.places[first].offset, index_.places[first].offset, first};
  while (stretch.end_block < end_block && index_.places[stretch.end_block].offset == stretch.end)
    stretch.end += index_.places[stretch.end_block++].frame_bytes;
  return stretch;
}

// The file is opened for each block, since a merge may read more files than can be open at once.
std::span<std::byte> LayerFile::Read(size_t block, BlockCodec& codec,
                                     std::span<std::byte> room) const {
  folder_.context().Poll();
  const File file = OpenFile(path_, "re");
  const BlockPlace& place = index_.places[block];
  const std::span<std::byte> frame = codec.RoomForFrame(place.frame_bytes);
  ReadAt(file, place.offset, frame);
  if (block % kBlocksToReadAhead == 0) {
    const size_t end = std::min(block + (2 * kBlocksToReadAhead) + 1, blocks());
    for (size_t next = block + 1; next < end;) {
      const Stretch ahead = StretchFrom(next, end);
      posix_fadvise(fileno(file.get()), static_cast<off_t>(ahead.begin),
                    static_cast<off_t>(ahead.end - ahead.begin), POSIX_FADV_WILLNEED);
      next = ahead.end_block;
    }
  }
  if (!codec.Decompress(frame, footer().form, room.first(place.bytes)))
    ThrowDamaged("the block at byte " + std::to_string(place.offset) + " fails its check");
  return room.first(place.bytes);
}

std::span<std::byte> LayerFile::Read(size_t block, std::span<std::byte> room) const {
  return Read(block, *folder_.BorrowCodec(), room);
}

void LayerFile::WithBlock(size_t block, absl::FunctionRef<void(std::span<std::byte>)> use) const {
  const LayerFolder::BorrowedCodec codec = folder_.BorrowCodec();
  use(Read(block, *codec, codec->RoomForBlock(most_block_bytes_)));
}

void LayerFile::VisitStates(size_t block, VisitRun visit) const {
  if (footer().form != LayerForm::kRankBits) return WithBlock(block, visit);
  std::vector<uint64_t> ranks;
  VisitRankWords(block, [&](uint64_t first, uint64_t bits) {
    ranks.clear();
    ForEachBit(bits, [&](uint64_t place) { ranks.push_back(first + place); });
    folder_.context().puzzle().Unrank(ranks, visit);
  });
}

void LayerFile::VisitRankWords(size_t block,
                               absl::FunctionRef<void(uint64_t, uint64_t)> visit) const {
  const uint64_t ranks = folder_.context().puzzle().RankCount();
  const uint64_t block_size = footer().ranks_in_block;
  const auto visit_word = [&](uint64_t word, uint64_t bits) {
    const uint64_t first =
        block_size > 64 ? (word / 2 * block_size) + (word % 2 * 64) : word * block_size;
    if (first >= ranks || static_cast<uint64_t>(std::bit_width(bits)) > ranks - first)
      ThrowDamaged("a rank is too high");
    visit(first, bits);
  };
  WithBlock(block, [&](Run records) {
    if (!ReadRankRecords(records, visit_word)) ThrowDamaged("a record is cut short");
  });
}

void LayerFile::GiveBack(size_t first_block, size_t end_block) {
  constexpr uint64_t kPage = 4096;
  if (first_block >= end_block) return;
  const File file = OpenFile(path_, "r+e");
  while (first_block < end_block) {
    const Stretch stretch = StretchFrom(first_block, end_block);
    first_block = stretch.end_block;
    const uint64_t begin = RoundUp(stretch.begin, kPage);
    const uint64_t end = stretch.end / kPage * kPage;
    if (begin < end && fallocate(fileno(file.get()), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE,
                                 static_cast<off_t>(begin), static_cast<off_t>(end - begin)) == 0) {
      bytes_ -= end - begin;
      folder_.context().NoteDiskFreed(end - begin);
    }
  }
}

void LayerFile::KeepAs(std::filesystem::path path) {
  RenameDurably(path_, path);
  path_ = std::move(path);
  is_kept_ = true;
}

void LayerFile::ThrowDamaged(const std::string& cause) const {
  throw std::runtime_error("the checkpoint's file " + path_.string() + " is damaged: " + cause);
}

}  // namespace fanout::internal
