#include "tests/bench/tuning_model.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include <fmt/format.h>

#include "engine/search/moves/move_ordering.hpp"

namespace inarow::tuning {
namespace {

using namespace search;
using search::Point;

constexpr double score_per_logit = Evaluation::score_per_logit;
constexpr double priority_per_logit = 10;
constexpr std::size_t moves_compared = 24;

// Each side has a weight for every shape and every pair of shapes. The first kind is redundant, but lets
// a rare pair start from what its two shapes are worth. The square tables follow, each with `width` columns.
constexpr int shapes = shape_count - 1;
constexpr int first_pair = shapes;
constexpr int per_side = first_pair + shapes * shapes;
constexpr int width = 2 * forcing_threat_count;
constexpr int threats = 2 * per_side;
constexpr int near_opponent = threats + width * width;
constexpr int near_own = near_opponent + width * width;
constexpr int strongest_lone_shape = static_cast<int>(Shape::open_one);
using Counts = std::array<int, near_own + width * width>;

// Most of an empty board has nothing but lone shapes. Were they worth more to the side to move than to its
// opponent, the evaluation would depend on the board's size; so there both sides share one weight.
struct Slot {
  int index;
  int sign;
};
Slot slot_of(int index, int shape, bool waiting, bool share_lone) {
  if (!waiting) return {index, 1};
  return share_lone && shape <= strongest_lone_shape ? Slot{index, -1} : Slot{per_side + index, 1};
}

void count_cell(Counts& counts, const Board& board, Point point, Side side, bool share_lone) {
  for (const bool waiting : {false, true}) {
    const auto shape = [&](int direction) {
      return std::min(static_cast<int>(board.shape(point, waiting ? other(side) : side, direction)),
                      shapes - 1);
    };
    const auto count = [&](int index, int best) {
      const Slot slot = slot_of(index, best, waiting, share_lone);
      if (best > 0) counts[slot.index] += slot.sign;
    };
    for (int direction = 0; direction < direction_count; ++direction) {
      count(shape(direction), shape(direction));
      for (int crossing = 0; crossing < direction; ++crossing) {
        const int high = std::max(shape(direction), shape(crossing));
        count(first_pair + high * shapes + std::min(shape(direction), shape(crossing)), high);
      }
    }
  }
}

Terms terms_of(const Counts& counts) {
  Terms terms;
  for (std::size_t index = 0; index < counts.size(); ++index) {
    if (counts[index] != 0)
      terms.push_back({static_cast<std::int16_t>(index), static_cast<std::int16_t>(counts[index])});
  }
  terms.shrink_to_fit();
  return terms;
}

void add_to(std::vector<double>& gradient, const Terms& terms, double factor) {
  for (const Term term : terms) gradient[term.weight] += factor * term.times;
}

// Adam over shuffled batches. `loss` adds a sample's gradient and returns its loss. Weights are in logits.
template <typename Sample, typename Loss>
std::vector<double> descend(std::vector<Sample>& samples, int epochs, double rate, double shrinkage,
                            Loss loss) {
  constexpr std::size_t batch = 256;
  std::vector<double> weights(Counts{}.size());
  std::vector<double> gradient = weights;
  std::vector<double> mean = weights;
  std::vector<double> square(weights.size(), 1);
  std::mt19937_64 random(1);
  double total = 0;
  for (int epoch = 0; epoch < epochs; ++epoch, rate *= std::pow(0.01, 1.0 / epochs)) {
    std::shuffle(samples.begin(), samples.end(), random);
    total = 0;
    for (std::size_t done = 0; done < samples.size();) {
      total += loss(samples[done], weights, gradient);
      if (++done % batch != 0) continue;
      for (std::size_t i = 0; i < weights.size(); ++i) {
        const double slope =
            gradient[i] + shrinkage * weights[i] * batch / static_cast<double>(samples.size());
        mean[i] = std::lerp(mean[i], slope, 0.1);
        square[i] = std::lerp(square[i], slope * slope, 0.005);
        weights[i] -= rate * mean[i] / (std::sqrt(square[i]) + 1e-6);
        gradient[i] = 0;
      }
    }
  }
  fmt::print(stderr, "{} samples, mean loss {:.4f}\n", samples.size(),
             total / static_cast<double>(samples.size()));
  return weights;
}

template <typename Table, typename Correction>
std::string triangle(std::string_view name, const Table& present, double scale, Correction correction) {
  std::string text = fmt::format("    .{} = {{{{\n", name);
  for (int high = 0; high < std::ssize(present); ++high) {
    std::vector<long> row;
    for (int low = 0; low <= high; ++low)
      row.push_back(present[high][low] + std::lround(correction(high, low) * scale));
    text += fmt::format("        {{{}}},\n", fmt::join(row, ", "));
  }
  return text + "    }},\n";
}

auto by_pair(const std::vector<double>& weights, bool waiting, bool share_lone) {
  return [&weights, waiting, share_lone](int high, int low) {
    const auto weight = [&](int index, int best) {
      const Slot slot = slot_of(index, best, waiting, share_lone);
      return weights[slot.index] * slot.sign;
    };
    // A line is in three of a cell's pairs.
    return weight(first_pair + high * shapes + low, high) + (weight(high, high) + weight(low, low)) / 3;
  };
}

auto square_at(const std::vector<double>& weights, int first) {
  return [&weights, first](int high, int low) { return weights[first + high * width + low]; };
}

}  // namespace

double chance_of(double score) { return 1 / (1 + std::exp(-score / score_per_logit)); }

double Model::Sample::logit(const std::vector<double>& corrections) const {
  double total = present_logit;
  for (const Term term : terms) total += corrections[term.weight] * term.times;
  return total;
}

void Model::add_position(const Board& board, Side side, double points) {
  Counts counts{};
  board.for_each_free([&](Point point) { count_cell(counts, board, point, side, true); });
  const unsigned forcing = board.threats().forcing_threats(side);
  for (int high = 0; high < width; ++high) {
    for (int low = 0; low <= high; ++low)
      counts[threats + high * width + low] = static_cast<int>(forcing >> high & forcing >> low & 1U);
  }
  positions_.push_back({{terms_of(counts), board.evaluate(side) / score_per_logit}, points});
}

void Model::add_choice(const Board& board, Side side, Point chosen) {
  std::vector<ScoredMove> moves;
  generate_moves(board, side, Threat::two, moves);
  std::erase_if(moves, [&](ScoredMove move) { return move.point == chosen; });
  keep_best(moves, moves_compared);
  moves.insert(moves.begin(), {chosen, board.move_priority(chosen, side)});
  add_proximity_bonus(board, side, moves);
  Choice& choice = choices_.emplace_back();
  for (const ScoredMove move : moves) {
    Counts counts{};
    count_cell(counts, board, move.point, side, false);
    for (const std::size_t moves_ago : {0, 1}) {
      const auto [larger, smaller] = distance_index(board.grid().cell_of(board.recent_move(moves_ago)),
                                                    board.grid().cell_of(move.point));
      counts[(moves_ago == 0 ? near_opponent : near_own) + larger * width + smaller] = 1;
    }
    choice.push_back({terms_of(counts), move.priority / priority_per_logit});
  }
}

void Model::fit() {
  evaluation_ =
      descend(positions_, 40, 0.003, 30, [](const Position& position, auto& weights, auto& gradient) {
        const double chance =
            std::clamp(chance_of(position.sample.logit(weights) * score_per_logit), 1e-9, 1 - 1e-9);
        add_to(gradient, position.sample.terms, chance - position.points);
        return -position.points * std::log(chance) - (1 - position.points) * std::log(1 - chance);
      });
  ordering_ = descend(choices_, 10, 0.02, 10, [](const Choice& choice, auto& weights, auto& gradient) {
    std::vector<double> odds;
    for (const Sample& move : choice) odds.push_back(std::exp(move.logit(weights)));
    const double total = std::reduce(odds.begin(), odds.end());
    for (std::size_t i = 0; i < choice.size(); ++i)
      add_to(gradient, choice[i].terms, odds[i] / total - (i == 0 ? 1 : 0));
    return -std::log(odds[0] / total);
  });
}

std::string Model::definition() const {
  const double score = score_per_logit * weights::scale;
  const double priority = priority_per_logit * weights::scale;
  return fmt::format("inline constexpr Weights {}{{\n", name_) +
         triangle("to_move", present_.to_move, score, by_pair(evaluation_, false, true)) +
         triangle("waiting", present_.waiting, -score, by_pair(evaluation_, true, true)) +
         triangle("threats", present_.threats, score, square_at(evaluation_, threats)) +
         triangle("attack", present_.attack, priority, by_pair(ordering_, false, false)) +
         triangle("defence", present_.defence, priority, by_pair(ordering_, true, false)) +
         triangle("near_opponent", present_.near_opponent, priority_per_logit,
                  square_at(ordering_, near_opponent)) +
         triangle("near_own", present_.near_own, priority_per_logit, square_at(ordering_, near_own)) +
         "};\n\n";
}

std::string header(const std::vector<Model>& models) {
  std::string text =
      "// The evaluation's and the move ordering's numbers, as `bench_tuning fit` writes them.\n"
      "#pragma once\n\n"
      "#include \"engine/search/evaluation/weight_layout.hpp\"\n\n"
      "namespace inarow::search::weights {\n\n";
  for (const Model& model : models) text += model.definition();
  return text + "}  // namespace inarow::search::weights\n";
}

}  // namespace inarow::tuning
