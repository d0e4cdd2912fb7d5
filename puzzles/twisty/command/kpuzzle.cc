#include "twisty/command/kpuzzle.h"

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "fanout/text.h"

namespace fanout::app {
namespace {

// A value, and the names that lead to it.
struct JsonPlace {
  [[noreturn]] void Fail(const std::string& cause) const {
    throw std::invalid_argument(path.empty() ? cause : path + ": " + cause);
  }

  bool Has(const std::string& name) const { return value.is_object() && value.contains(name); }

  JsonPlace operator[](const std::string& name) const {
    if (!Has(name)) Fail("a KPuzzle needs " + text::Quoted(name) + " here");
    return {value[name], path.empty() ? name : path + '.' + name};
  }

  std::vector<JsonPlace> Items() const {
    if (!value.is_array() || value.empty()) Fail("expected a list with something in it");
    std::vector<JsonPlace> items;
    for (const auto& item : value)
      items.push_back({item, path + '[' + std::to_string(items.size()) + ']'});
    return items;
  }

  std::vector<std::string> Names() const {
    if (!value.is_object()) Fail("expected an object");
    std::vector<std::string> names;
    for (const auto& member : value.items()) names.push_back(Word(member.key()));
    return names;
  }

  std::string Number() const {
    if (!value.is_number_unsigned()) Fail("expected a whole number, from 0");
    return value.dump();
  }

  // Nothing in it may begin a comment or another line of the .tws text.
  std::string Text() const {
    if (!value.is_string()) Fail("expected a string");
    return OneLine(value.get<std::string>());
  }
  std::string OneLine(const std::string& text) const {
    std::string line = text::Normalise(text);
    if (line.ends_with('\n')) line.pop_back();
    if (line.find_first_of("#\n") != std::string::npos)
      Fail(text::Quoted(text) + " must not have # or a line break");
    return line;
  }
  std::string Word(const std::string& text) const {
    if (text.empty() || OneLine(text).find(' ') != std::string::npos)
      Fail("a name must be one word, not " + text::Quoted(text));
    return text;
  }

  const nlohmann::ordered_json& value;
  std::string path;
};

// Writes the .tws text, and remembers where each line came from.
class KPuzzleReader {
 public:
  twisty::Puzzle Read(const JsonPlace& puzzle, const Budget& budget) {
    for (const JsonPlace& orbit : puzzle["orbits"].Items()) {
      const std::string name = orbit.Word(orbit["orbitName"].Text());
      Add("Set " + name + ' ' + orbit["numPieces"].Number() + ' ' +
              orbit["numOrientations"].Number(),
          orbit);
      orientations_[name] = orbit["numOrientations"].Number();
    }
    AddBlock("StartState", puzzle["defaultPattern"], "pieces", "orientation");
    for (const std::string& name : puzzle["moves"].Names()) {
      budget.ThrowIfStopped();
      AddBlock("MoveTransformation " + name, puzzle["moves"][name], "permutation",
               "orientationDelta");
    }
    if (puzzle.Has("derivedMoves") && !puzzle["derivedMoves"].value.is_null()) {
      const JsonPlace derived = puzzle["derivedMoves"];
      for (const std::string& name : derived.Names()) {
        if (!puzzle["moves"].Has(name))
          Add("MoveSequence " + name + ' ' + derived[name].Text(), derived[name]);
      }
    }
    try {
      return twisty::Puzzle(text_, budget);
    } catch (const InputError& fault) {
      const std::string_view message = fault.what();
      throw std::invalid_argument(
          paths_.at(fault.line() - 1).append(message.substr(message.find(':'))));
    }
  }

 private:
  void Add(const std::string& line, const JsonPlace& from) {
    text_ += line + '\n';
    paths_.push_back(from.path);
  }

  void AddBlock(const std::string& opening, const JsonPlace& block, const std::string& pieces,
                const std::string& twists) {
    Add(opening, block);
    // A definition may drop an orbit that its moves still have. Any other strange name is a slip.
    const bool has_every_orbit = std::ranges::all_of(
        orientations_, [&](const auto& orbit) { return block.Has(orbit.first); });
    for (const std::string& name : block.Names()) {
      const JsonPlace orbit = block[name];
      if (!orientations_.contains(name) && has_every_orbit) continue;
      if (!orientations_.contains(name)) orbit.Fail("this is not one of the orbits");
      Add(name, orbit);
      AddRow(orbit[pieces], {});
      AddRow(orbit[twists], IgnoredIn(orbit, orientations_[name]));
    }
    Add("End", block);
  }

  void AddRow(const JsonPlace& numbers, const std::vector<bool>& is_ignored) {
    std::string row;
    const std::vector<JsonPlace> items = numbers.Items();
    if (!is_ignored.empty() && is_ignored.size() != items.size())
      numbers.Fail("this and orientationMod differ in length");
    for (size_t i = 0; i < items.size(); ++i)
      row += (!is_ignored.empty() && is_ignored[i] ? "?" : items[i].Number()) + ' ';
    Add(row, numbers);
  }

  // For each piece, whether its orientation does not matter.
  static std::vector<bool> IgnoredIn(const JsonPlace& orbit, const std::string& orientations) {
    std::vector<bool> is_ignored;
    if (!orbit.Has("orientationMod") || orbit["orientationMod"].value.is_null()) return is_ignored;
    for (const JsonPlace& modulus : orbit["orientationMod"].Items()) {
      const std::string number = modulus.Number();
      if (number != "0" && number != "1" && number != orientations)
        modulus.Fail(
            "fanout counts a piece's orientation in full or not at all, so this must be 0 or 1");
      is_ignored.push_back(number == "1");
    }
    return is_ignored;
  }

  std::string text_;
  std::vector<std::string> paths_;
  std::map<std::string, std::string> orientations_;  // By orbit.
};

// A name that is given twice would hide the first, and an object's members take a while to find.
nlohmann::ordered_json ParseJson(const std::string& text, const Budget& budget) try {
  using Event = nlohmann::ordered_json::parse_event_t;
  constexpr int kMostDepth = 32;
  constexpr size_t kMostMembers = 4096;
  std::vector<std::set<std::string>> names;
  return nlohmann::ordered_json::parse(
      text, [&](int depth, Event event, const nlohmann::ordered_json& value) {
        budget.ThrowIfStopped();
        if (depth > kMostDepth)
          throw std::invalid_argument("the JSON is nested too deeply for a KPuzzle");
        if (event == Event::object_start) names.emplace_back();
        if (event == Event::object_end) names.pop_back();
        if (event != Event::key) return true;
        if (!names.back().insert(value.get<std::string>()).second)
          throw std::invalid_argument("an object has " + text::Quoted(value.get<std::string>()) +
                                      " twice");
        if (names.back().size() > kMostMembers)
          throw std::invalid_argument("an object has too many members for a KPuzzle");
        return true;
      });
} catch (const nlohmann::json::exception& fault) {
  const std::string_view message = fault.what();  // It begins with the library's own code for it.
  throw std::invalid_argument("JSON " + std::string(message.substr(message.find(' ') + 1)));
}

}  // namespace

twisty::Puzzle ReadTwistyPuzzle(std::string_view bytes, const Budget& budget) {
  const std::string text = text::Normalise(bytes);
  if (text.find_first_not_of(" \n") != text.find('{') || text.find('{') == std::string::npos)
    return twisty::Puzzle(bytes, budget);
  return KPuzzleReader().Read({ParseJson(text, budget), ""}, budget);
}

}  // namespace fanout::app
