#include "support/source_folder.h"

namespace fanout::test {

std::filesystem::path SourceFolder() { return FANOUT_SOURCE_FOLDER; }

}  // namespace fanout::test
