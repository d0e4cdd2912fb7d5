// Random twisty puzzles, as text and as a plain search that shares no code with the real one.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <random>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "fanout/twisty.h"

namespace fanout::reference {

class Twisty {
 public:
  // The piece in each place, and its orientation; or a move, as its file has it.
  using Row = std::vector<std::pair<int, int>>;
  struct Found {
    int distance;
    uint64_t paths;
  };

  // Each set is a size and a number of orientations.
  Twisty(std::mt19937& random, std::vector<std::pair<int, int>> sets) : sets_(std::move(sets)) {
    const auto below = [&](int end) {
      return static_cast<int>(random() % static_cast<unsigned>(end));
    };
    moves_.resize(2 + (random() % 2));
    for (const auto& [size, orientations] : sets_) {
      const int first = static_cast<int>(solved_.size());
      const int kinds = below(2) == 0 ? size : 1 + below(size);
      const int untwisted = below(3) == 0 ? below(kinds + 1) : 0;
      for (int place = 0; place < size; ++place) {
        const int number = 1 + (place % kinds);
        solved_.emplace_back(number,
                             number <= untwisted && orientations > 1 ? -1 : below(orientations));
        orientations_.push_back(orientations);
      }
      for (Row& move : moves_) {
        for (int place = 0; place < size; ++place) move.emplace_back(first + place, 0);
        const auto any = [&]() -> auto& { return *(move.end() - 1 - below(size)); };
        for (int swaps = below(size + 2); swaps > 0; --swaps) std::swap(any(), any());
        for (int twists = below(3); twists > 0; --twists) {
          int& one = any().second;
          one = (one + 1) % orientations;
          int& other = any().second;
          if (below(4) > 0) other = (other + orientations - 1) % orientations;
        }
      }
    }
    const int place = below(sets_.front().first);
    if (const int number = solved_.front().first;
        below(4) == 0 && (solved_.begin() + place)->first != number)
      illegal_ = {place, number};
  }

  std::string Text() const {
    std::string text;
    for (size_t set = 0; set < sets_.size(); ++set) {
      text += "Set S" + std::to_string(set) + ' ' + std::to_string(sets_[set].first) + ' ' +
              std::to_string(sets_[set].second) + '\n';
    }
    text += "Solved\n" + Block(solved_, false);
    for (size_t move = 0; move < moves_.size(); ++move)
      text += std::string("Move ") + "ABC"[move] + '\n' + Block(moves_[move], true);
    if (illegal_.second == 0) return text;
    return text + "Illegal S0 " + std::to_string(illegal_.first + 1) + ' ' +
           std::to_string(illegal_.second);
  }

  std::map<Row, Found> Search(bool quarter_turns) const {
    const std::set<Row> turns = Turns(quarter_turns);
    std::map<Row, Found> found{{solved_, {0, 1}}};
    std::vector<Row> queue{solved_};
    for (size_t next = 0; next < queue.size(); ++next) {
      const Found from = found.at(queue[next]);
      for (const Row& turn : turns) {
        const Row moved = Moved(queue[next], turn);
        if (!IsLegal(moved)) continue;
        const auto [entry, is_new] = found.emplace(moved, Found{from.distance + 1, 0});
        if (is_new) queue.push_back(moved);
        if (entry->second.distance == from.distance + 1) entry->second.paths += from.paths;
      }
    }
    return found;
  }

  // In ascending order, with one for each set of orders that differ by moves that commute. It
  // leaves out a set in which two neighbours ever make one move or none, or whose every order is
  // illegal or is solved early. Nothing if some orders of a set are solved early and others are
  // not, or if there are too many moves to try.
  std::optional<std::vector<int>> LengthsOfSolutions(const Row& start, int most,
                                                     bool quarter_turns) const {
    const std::set<Row> turns = Turns(quarter_turns);
    if (std::pow(turns.size(), most) > 20'000) return std::nullopt;
    std::vector<int> lengths;
    std::set<Word> seen;
    std::vector<std::pair<Word, Row>> words{{{}, start}};
    for (size_t next = 0; next < words.size(); ++next) {
      const auto [word, row] = words[next];
      for (const Row& turn : turns) {
        if (row == solved_ || std::ssize(word) == most || !IsLegal(Moved(row, turn))) continue;
        words.emplace_back(word, Moved(row, turn)).first.push_back(turn);
      }
      if (row != solved_ || seen.contains(word)) continue;
      bool has_two_that_merge = false;
      for (const Word& order : OrdersOf(word)) {
        seen.insert(order);
        Row at = start;
        for (size_t i = 1; i < order.size(); ++i) {
          const Row both = Moved(order[i - 1], order[i]);
          has_two_that_merge |= turns.contains(both) || Moved(both, order[i]) == order[i];
          if ((at = Moved(at, order[i - 1])) == solved_) return std::nullopt;
        }
      }
      if (!has_two_that_merge) lengths.push_back(static_cast<int>(word.size()));
    }
    return lengths;
  }

  // A legal position that may or may not be reachable.
  Row Disturbed(Row row, std::mt19937& random) const {
    const Row before = row;
    const auto size = static_cast<size_t>(sets_.front().first);
    if (random() % 2 == 0) std::swap(row[random() % size], row[random() % size]);
    const size_t place = random() % row.size();
    if (random() % 2 == 0 && row[place].second >= 0)
      row[place].second = (row[place].second + 1) % orientations_[place];
    return IsLegal(row) ? row : before;
  }

  bool has_illegal() const { return illegal_.second != 0; }

  static twisty::Position PositionOf(const Row& row) {
    twisty::Position position;
    for (const auto& [number, orientation] : row)
      position.push_back({static_cast<int16_t>(number), static_cast<int16_t>(orientation)});
    return position;
  }

 private:
  using Word = std::vector<Row>;

  std::vector<Word> OrdersOf(const Word& word) const {
    std::vector<Word> orders{word};
    for (size_t next = 0; next < orders.size(); ++next) {
      for (size_t i = 1; i < word.size(); ++i) {
        Word order = orders[next];
        if (Moved(order[i - 1], order[i]) != Moved(order[i], order[i - 1])) continue;
        std::swap(order[i - 1], order[i]);
        if (std::ranges::find(orders, order) == orders.end()) orders.push_back(order);
      }
    }
    return orders;
  }

  bool IsLegal(const Row& row) const {
    return (row.begin() + illegal_.first)->first != illegal_.second;
  }

  // Here a move's twist goes by the place that the piece arrives at.
  Row Moved(const Row& row, const Row& move) const {
    Row moved;
    for (const auto& [source, twist] : move) {
      auto [number, orientation] = *(row.begin() + source);
      moved.emplace_back(
          number, orientation < 0 ? -1 : (orientation + twist) % orientations_[moved.size()]);
    }
    return moved;
  }

  std::set<Row> Turns(bool quarter_turns) const {
    Row none;
    for (int place = 0; place < std::ssize(solved_); ++place) none.emplace_back(place, 0);
    std::set<Row> turns;
    for (const Row& move : moves_) {
      for (Row power = move; power != none; power = Moved(power, move)) {
        if (!quarter_turns || power == move || Moved(power, move) == none) turns.insert(power);
      }
    }
    return turns;
  }

  std::string Block(const Row& row, bool is_move) const {
    std::string text;
    int first = 0;
    for (size_t set = 0; set < sets_.size(); first += sets_[set++].first) {
      std::string pieces;
      std::map<int, int> orientations;
      for (int place = first; place < first + sets_[set].first; ++place) {
        const auto [number, orientation] = *(row.begin() + place);
        pieces += std::to_string(is_move ? number - first + 1 : number) + ' ';
        orientations[is_move ? number : place] = orientation;
      }
      text += 'S' + std::to_string(set) + '\n' + pieces + '\n';
      for (const auto& [place, orientation] : orientations)
        text += (orientation < 0 ? "?" : std::to_string(orientation)) + ' ';
      text += '\n';
    }
    return text + "End\n";
  }

  std::vector<std::pair<int, int>> sets_;
  std::vector<int> orientations_;  // By place.
  Row solved_;
  std::vector<Row> moves_;
  std::pair<int, int> illegal_{};  // A place and a piece.
};

}  // namespace fanout::reference
