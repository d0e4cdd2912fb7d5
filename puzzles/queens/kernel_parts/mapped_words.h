// A large array that takes memory only as it is used.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <cstdint>
#include <new>

namespace fanout::queens::internal {

class MappedWords {
 public:
  explicit MappedWords(size_t size)
      : size_(size),
        start_(mmap(nullptr, bytes(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {
    if (start_ == MAP_FAILED) throw std::bad_alloc();
    madvise(start_, bytes(), MADV_HUGEPAGE);  // Only a hint, so it may fail.
  }
  MappedWords(const MappedWords&) = delete;
  MappedWords& operator=(const MappedWords&) = delete;
  ~MappedWords() { munmap(start_, bytes()); }

  uint32_t* data() const { return static_cast<uint32_t*>(start_); }
  size_t size() const { return size_; }

 private:
  size_t bytes() const { return size_ * sizeof(uint32_t); }

  size_t size_;
  void* start_;
};

}  // namespace fanout::queens::internal
