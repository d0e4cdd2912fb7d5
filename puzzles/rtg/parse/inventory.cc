#include "rtg/parse/inventory.h"

#include <algorithm>

#include "common/text.h"

namespace fanout::rtg::internal {
namespace {

constexpr std::array<std::string_view, 3> kItemWords{"generator", "microchip", "compatible"};
constexpr std::array<std::string_view, 9> kVocabulary{"generator", "microchip", "compatible",
                                                      "nothing",   "relevant",  "contains",
                                                      "elevator",  "floor",     "and"};

bool ResemblesItemWord(const Word& word) {
  return IsKind(word) || std::ranges::any_of(kItemWords, [&](std::string_view meant) {
           return text::IsSlipFor(word.key, meant);
         });
}

std::string ItemName(std::string_view element, bool is_chip) {
  return "the " + text::Quoted(element) + (is_chip ? " microchip" : " generator");
}

[[noreturn]] void ThrowUnknown(const Word& word) {
  const std::string hint = text::DidYouMean(word.text, kVocabulary);
  throw InputError(
      word.line,
      text::Quoted(word.text) + " is not understood here" +
          (hint.empty()
               ? R"(; an item reads like "a tin generator", "a tin-compatible microchip", "TG" or "TM")"
               : hint));
}

}  // namespace

bool MeansNothing(const Word& word) {
  return IsOneOf(word, {"nothing", "relevant", "empty", "none"});
}

bool IsFiller(const Word& word) {
  return MeansNothing(word) ||
         IsOneOf(word, {"a", "an", "the", "and", "one", "also", "only", "plus", "is", "there"});
}

bool IsElevator(const Word& word) { return IsOneOf(word, {"e", "elevator"}); }

bool IsKind(const Word& word) { return IsOneOf(word, {"generator", "microchip", "chip"}); }

bool StartsWithNamedItem(Words words) {
  return words.size() >= 2 && !IsFiller(words[0]) && ResemblesItemWord(words[1]);
}

void Inventory::AddFloor(int floor, size_t line, Words contents) {
  if (floor < 1 || floor > kMaxFloors) {
    throw InputError(line, "floors run from 1 to at most " + std::to_string(kMaxFloors) +
                               ", so there is no floor " + std::to_string(floor));
  }
  if (const auto [first, is_new] = line_by_floor_.emplace(floor, line); !is_new) {
    throw InputError(line, "floor " + std::to_string(floor) +
                               " is described twice; the first time is on line " +
                               std::to_string(first->second));
  }
  while (!contents.empty()) contents = contents.subspan(ReadItem(contents, floor));
}

// Returns how many words it has read.
size_t Inventory::ReadItem(Words words, int floor) {
  const Word& first = words.front();
  const size_t kind = words.size() > 1 && words[1].key == "compatible" ? 2 : 1;
  if (kind < words.size() && IsKind(words[kind])) {
    AddItem(first.text, words[kind].key != "generator", {floor, first.line});
    return kind + 1;
  }
  if (IsKind(first)) {
    throw InputError(first.line, text::Quoted(first.text) + " has no element's name before it");
  }
  if (kind == 2 && words.size() == 2) {
    throw InputError(first.line, R"("microchip" is missing after )" + text::Quoted(TextOf(words)));
  }
  if (kind == 2 || StartsWithNamedItem(words)) ThrowUnknown(words[kind]);
  if (first.is_abbreviation) {
    const std::string_view name = first.text.substr(0, first.text.size() - 1);
    AddItem(name.ends_with('-') ? name.substr(0, name.size() - 1) : name, first.key.ends_with('m'),
            {floor, first.line});
  } else if (IsElevator(first)) {
    if (elevator_.floor != 0) {
      throw InputError(first.line, "the elevator is named twice; the first time is on line " +
                                       std::to_string(elevator_.line));
    }
    elevator_ = {floor, first.line};
  } else if (!IsFiller(first)) {
    ThrowUnknown(first);
  }
  return 1;
}

void Inventory::AddItem(std::string_view name, bool is_chip, Mention mention) {
  const auto [entry, is_new] = index_by_key_.emplace(text::FoldCase(name), elements_.size());
  if (is_new && elements_.size() == kMaxPairs) {
    throw InputError(mention.line,
                     "there are more than " + std::to_string(kMaxPairs) + " elements");
  }
  if (is_new) elements_.push_back({name});
  Mention& item = elements_[entry->second].items[is_chip ? 1 : 0];
  if (item.floor != 0) {
    throw InputError(mention.line, ItemName(name, is_chip) +
                                       " is named twice; the first time is on line " +
                                       std::to_string(item.line));
  }
  item = mention;
}

void Inventory::ThrowUnmatched(const Element& element, bool is_chip) const {
  std::vector<std::string_view> also_lonely;
  for (const Element& other : elements_) {
    if (other.items[is_chip ? 1 : 0].floor == 0) also_lonely.push_back(other.name);
  }
  std::string hint = text::DidYouMean(element.name, also_lonely);
  if (hint.empty() && !also_lonely.empty()) {
    hint = ", and " + ItemName(also_lonely.front(), !is_chip) + " is alone too";
  }
  throw InputError(element.items[is_chip ? 1 : 0].line,
                   ItemName(element.name, is_chip) +
                       (is_chip ? " has no generator" : " has no microchip") + hint);
}

Input Inventory::Finish(std::vector<std::string> notes) const {
  // Of two halves that fail to match, the one named later is the likelier slip.
  for (size_t i = elements_.size(); i-- > 0;) {
    const auto& [generator, chip] = elements_[i].items;
    if (generator.floor == 0 || chip.floor == 0) ThrowUnmatched(elements_[i], generator.floor == 0);
  }
  Input input;
  input.notes = std::move(notes);
  Facility& facility = input.facility;
  facility.start.elevator = std::max(elevator_.floor, 1);
  if (!line_by_floor_.empty()) {
    facility.floors = std::max(facility.floors, line_by_floor_.rbegin()->first);
  }
  for (const Element& element : elements_) {
    input.elements.emplace_back(element.name);
    facility.start.pairs.push_back({element.items[0].floor, element.items[1].floor});
  }
  return input;
}

}  // namespace fanout::rtg::internal
