#include "cli/record.h"

#include <nlohmann/json.hpp>

#include "common/text.h"

namespace fanout::cli {
namespace {

std::string Dump(const nlohmann::json& value) {
  // JSON's own escapes leave out some characters that control a terminal.
  return text::Printable(value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

}  // namespace

Record& Record::Text(std::string_view key, std::string_view value) { return Add(key, Dump(value)); }
Record& Record::Texts(std::string_view key, const std::vector<std::string>& values) {
  return Add(key, Dump(values));
}
Record& Record::Real(std::string_view key, double value) { return Add(key, Dump(value)); }

Record& Record::Add(std::string_view key, std::string_view json) {
  members_.append(members_.empty() ? "\"" : ",\"").append(key).append("\":").append(json);
  return *this;
}

}  // namespace fanout::cli
