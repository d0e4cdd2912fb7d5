// The checksum of every stored file.
#pragma once

#include <zlib.h>

#include <cstddef>
#include <cstdint>
#include <span>

namespace fanout::internal {

// Goes on from the checksum of the bytes before these.
inline uint32_t Crc32(std::span<const std::byte> bytes, uint32_t before = 0) {
  if (bytes.empty()) return before;  // zlib would start afresh at a null pointer.
  return static_cast<uint32_t>(
      crc32_z(before, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

}  // namespace fanout::internal
