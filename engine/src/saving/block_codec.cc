#include "saving/block_codec.h"

#include <zstd_errors.h>

#include <new>
#include <stdexcept>
#include <string>

#include "saving/front_coding.h"

namespace fanout::internal {
namespace {

// Nearly all the gain on columns is from Huffman codes. Looking harder for matches saves a
// twentieth of the bytes, and slows a search by a fifth.
constexpr int kLevelForColumns = 1;
constexpr int kLeastMatchInColumns = 7;
constexpr int kHashBitsForColumns = 6;
// Unsorted states have next to nothing to gain, and a search in memory must not wait for them.
constexpr int kLevelForTheRest = -50;
// A part that ends one of zstd's blocks gets a Huffman code of its own, which a short one does not
// repay.
constexpr size_t kLeastBytesForOwnCode = 2048;

size_t ZstdResult(size_t result) {
  if (ZSTD_isError(result) == 0) return result;
  if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) throw std::bad_alloc();
  throw std::runtime_error(std::string("cannot compress: ") + ZSTD_getErrorName(result));
}

Run CompressParts(ZSTD_CCtx* compressor, const Runs& parts, Scratch& frame) {
  size_t bytes = 0;
  size_t most = 0;
  for (const Run part : parts) {
    bytes += part.size();
    most += ZSTD_compressBound(part.size());
  }
  ZstdResult(ZSTD_CCtx_setPledgedSrcSize(compressor, bytes));
  const std::span<std::byte> room = frame.Take(most);
  ZSTD_outBuffer out{room.data(), room.size(), 0};
  const auto add = [&](Run part, ZSTD_EndDirective directive) {
    ZSTD_inBuffer in{part.data(), part.size(), 0};
    while (ZstdResult(ZSTD_compressStream2(compressor, &out, &in, directive)) > 0) {
      if (directive == ZSTD_e_continue && in.pos == in.size) return;
      if (out.pos == out.size) throw std::runtime_error("cannot compress: a frame is too large");
    }
  };
  size_t unflushed = 0;
  for (const Run& part : parts) {
    const bool is_long = (unflushed += part.size()) >= kLeastBytesForOwnCode;
    add(part, &part == &parts.back() ? ZSTD_e_end : is_long ? ZSTD_e_flush : ZSTD_e_continue);
    if (is_long) unflushed = 0;
  }
  return room.first(out.pos);
}

}  // namespace

BlockCodec::BlockCodec(SearchContext& context)
    : state_bytes_(context.state_bytes()),
      compressor_(ZSTD_createCCtx(), ZSTD_freeCCtx),
      decompressor_(ZSTD_createDCtx(), ZSTD_freeDCtx),
      frame_(context.memory()),
      columns_(context.memory()),
      block_(context.memory()) {
  if (!compressor_ || !decompressor_) throw std::bad_alloc();
}

Run BlockCodec::Compress(Run block, LayerForm form) {
  ZSTD_CCtx* const compressor = compressor_.get();
  const auto set = [&](ZSTD_cParameter parameter, int value) {
    ZstdResult(ZSTD_CCtx_setParameter(compressor, parameter, value));
  };
  ZstdResult(ZSTD_CCtx_reset(compressor, ZSTD_reset_session_and_parameters));
  set(ZSTD_c_checksumFlag, 1);
  if (form == LayerForm::kSortedStates) {
    set(ZSTD_c_compressionLevel, kLevelForColumns);
    set(ZSTD_c_minMatch, kLeastMatchInColumns);
    set(ZSTD_c_hashLog, kHashBitsForColumns);
    const std::span<std::byte> room = columns_.Take(RoomForColumns(block.size(), state_bytes_));
    return CompressParts(compressor, FrontCode(block, state_bytes_, room.data()), frame_);
  }
  set(ZSTD_c_compressionLevel, kLevelForTheRest);
  const std::span<std::byte> room = frame_.Take(ZSTD_compressBound(block.size()));
  return room.first(
      ZstdResult(ZSTD_compress2(compressor, room.data(), room.size(), block.data(), block.size())));
}

bool BlockCodec::Decompress(Run frame, LayerForm form, std::span<std::byte> block) {
  const bool is_sorted = form == LayerForm::kSortedStates;
  const std::span<std::byte> room =
      is_sorted ? columns_.Take(RoomForColumns(block.size(), state_bytes_)) : block;
  const size_t bytes = ZSTD_decompressDCtx(decompressor_.get(), room.data(), room.size(),
                                           frame.data(), frame.size());
  if (ZSTD_isError(bytes) != 0) return false;
  return is_sorted ? FrontDecode(room.first(bytes), state_bytes_, block) : bytes == block.size();
}

}  // namespace fanout::internal
