// The file that --svg names. A fault in writing it is std::system_error.
#pragma once

#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/svg.h"
#include "fanout/draft_file.h"

namespace fanout::cli {

class PictureFile {
 public:
  // Finds, before any work is done, a path that is one of the inputs or that cannot be written.
  PictureFile(std::string path, const std::vector<std::string>& inputs);
  PictureFile(const PictureFile&) = delete;

  svg::Picture& picture() { return picture_; }

  // If this fails, a plain file keeps what it held.
  void Write();

 private:
  struct Closer {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
  };

  void Keep(std::string_view shapes);
  void WriteToStream();

  std::string path_;
  bool is_stream_;
  svg::Picture picture_;
  // A picture of many answers can outgrow memory, so all but its end goes to the file's draft as it
  // is drawn. A stream must get the head first, so its shapes wait in a temporary file.
  std::optional<DraftFile> draft_;
  std::unique_ptr<std::FILE, Closer> spool_;
  std::string latest_shapes_;
};

}  // namespace fanout::cli
