// Where a command's answers go: to the console, or into the rows of a profile.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include <absl/functional/function_ref.h>
#include <nlohmann/json.hpp>

#include "app/console.h"
#include "fanout/search_options.h"

namespace fanout::app {

// One line of --json.
using Record = nlohmann::ordered_json;

// It gives each of its strings in turn. They must need no escapes in JSON.
using StringList = std::function<void(absl::FunctionRef<void(std::string_view)>)>;

// What an answer took.
struct Measurement {
  Outcome outcome = Outcome::kExhausted;
  Seconds time{};
  std::string answer{};     // Such as "33 moves". Empty if its work was cut short.
  bool may_differ = false;  // Between methods, as a table may if an encoding counts classes.
  std::string method{};     // If only the answer says which it was.

  std::optional<SearchCost> search{};
  uint64_t states = 0;
  uint64_t states_in_all_passes = 0;

  Seconds core_time{};  // For a count, as is the next.
  double fraction_done = 0;
};

struct Answer {
  const Record& record;
  std::string_view text;  // Without --json.
  Measurement measured{};
  // The value of the record's `path`, which is null, if that may be too large to hold.
  StringList long_path{};
};

class AnswerSink {
 public:
  virtual ~AnswerSink() = default;

  // What a sink does not want may be left empty, which saves time on many small questions.
  virtual bool wants_records() const = 0;
  virtual bool wants_measurements() const { return false; }

  // For a command with several questions. Answers that follow each other without it are cases of
  // one.
  virtual void BeginQuestion(const std::string& /*name*/) {}
  // Whether to go on after one that met a limit.
  virtual bool GivesEachQuestionItsOwnLimits() const { return false; }

  virtual void Take(const Answer& answer) = 0;
};

class AnswerPrinter final : public AnswerSink {
 public:
  AnswerPrinter(Console& console, bool is_json) : console_(console), is_json_(is_json) {}

  bool wants_records() const override { return is_json_; }
  void Take(const Answer& answer) override;

 private:
  Console& console_;
  bool is_json_;
};

// "time", "signal" and so on, for an outcome that is a limit.
std::string NameOfLimit(Outcome outcome);

}  // namespace fanout::app
