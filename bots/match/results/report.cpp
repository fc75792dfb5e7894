#include "bots/match/results/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "protocol/csv_text.hpp"
#include "protocol/records/encoding.hpp"

namespace inarow::match {
namespace {

using message::Standing;

std::string count_of(int count, std::string_view thing) {
  return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

std::string explain(const Standing& row, const SavedEntrant& entrant) {
  std::vector<std::string> parts;
  const auto add = [&](Fault kind, int games, std::string_view how) {
    if (games == 0) return;
    std::vector<std::string> reasons;
    for (const auto& [fault, why] : entrant.faults) {
      if (fault == kind) reasons.push_back(why);
    }
    parts.push_back(
        fmt::format("lost {} {}{}{}", games, how, reasons.empty() ? "" : ": ", fmt::join(reasons, "; or ")));
  };
  add(Fault::crash, row.lost_by.crash, "by a crash");
  add(Fault::hang, row.lost_by.hang, "by hanging");
  add(Fault::time, row.lost_by.time, "on time");
  add(Fault::illegal_move, row.lost_by.illegal_move, "by an illegal move");
  if (entrant.failure) parts.push_back(*entrant.failure);
  return records::valid_utf8(fmt::format("{}", fmt::join(parts, " | ")));
}

std::string elo_text(const std::optional<message::EloEstimate>& elo) {
  return elo ? fmt::format("{:+} ({:+} to {:+})", elo->difference, elo->low, elo->high) : "-";
}

// The columns that it takes on a terminal.
std::size_t width_of(const std::string& text) {
  const std::size_t roomy = 2 * text.size();
  return roomy - (fmt::formatted_size("{:{}}", text, roomy) - text.size());
}

enum class Align : std::uint8_t { left, right };

template <class Row, class CellOf>
void add_column(std::vector<std::string>& lines, std::string heading, Align align,
                const std::vector<Row>& rows, CellOf cell_of) {
  std::vector<std::string> cells{std::move(heading)};
  for (const Row& row : rows) cells.push_back(fmt::to_string(std::invoke(cell_of, row)));
  const std::size_t width = width_of(std::ranges::max(cells, {}, width_of));
  for (std::size_t at = 0; at < cells.size(); ++at) {
    const std::string padding(width - width_of(cells[at]), ' ');
    lines[at] += (align == Align::left ? cells[at] + padding : padding + cells[at]) + "  ";
  }
}

struct ExplainedRow {
  const Standing& standing;
  const std::string& why;
};

void write_json(JsonWriter& json, const ExplainedRow& row) {
  json.object([&] {
    write_fields(json, row.standing);
    json.field("why", row.why.empty() ? std::nullopt : std::optional(row.why));
  });
}

}  // namespace

Report::Report(message::Tournament tournament, const SavedMatch& saved, std::optional<Sprt> sprt)
    : tournament_(std::move(tournament)), sprt_(sprt), verdict_(saved.verdict) {
  for (Standing& row : tournament_.standings) {
    const auto entrant =
        std::ranges::find(saved.entrants, row.player.id, [](const auto& item) { return item.identity.id; });
    why_.push_back(entrant == saved.entrants.end() ? "" : explain(row, *entrant));
    if (entrant != saved.entrants.end() && entrant->failure)
      row.last_error = {ErrorCode::unavailable, why_.back()};
  }
}

std::string Report::table() const {
  const std::vector<Standing>& rows = tournament_.standings;
  std::vector<std::string> lines(rows.size() + 1);
  add_column(lines, "Rank", Align::right, rows, &Standing::rank);
  add_column(lines, "Name", Align::left, rows, [](const Standing& row) { return row.player.name; });
  add_column(lines, "Points", Align::right, rows,
             [](const Standing& row) { return fmt::format("{:.1f}", row.points); });
  add_column(lines, "Won", Align::right, rows, &Standing::wins);
  const bool has_faults = !std::ranges::all_of(why_, &std::string::empty);
  if (has_faults) {
    add_column(lines, "(on board)", Align::right, rows, [](const Standing& row) {
      return fmt::format("({})", row.wins - row.fault_wins - row.forfeit_wins);
    });
  }
  add_column(lines, "Drawn", Align::right, rows, &Standing::draws);
  add_column(lines, "Lost", Align::right, rows, &Standing::losses);
  add_column(lines, "Elo (95%)", Align::left, rows, [](const Standing& row) { return elo_text(row.elo); });
  if (has_faults) add_column(lines, "Lost off the board", Align::left, why_, std::identity());

  std::string text;
  for (const std::string& line : lines) text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  return text + '\n';
}

// The server's, with a last column. No cell holds a line break.
std::string Report::csv() const {
  std::string csv = message::standings_csv(tournament_.standings);
  std::size_t end = csv.find("\r\n");
  const auto add_cell = [&](std::string_view text) {
    csv.insert(end, ',' + csv_text(text));
    end = csv.find("\r\n", csv.find("\r\n", end) + 1);
  };
  add_cell("why");
  for (const std::string& why : why_) add_cell(why);
  return csv;
}

std::string Report::json() const {
  std::vector<ExplainedRow> rows;
  for (const Standing& row : tournament_.standings) rows.push_back({row, why_[rows.size()]});
  std::string text;
  JsonWriter json(text);
  json.object([&] {
    json.field("standings", rows);
    json.field("finished", tournament_.status == TournamentStatus::finished);
    json.field("games_played", tournament_.games_played);
    json.field("distinct_games", tournament_.distinct_games);
    json.field("repeated_games", tournament_.repeated_games);
    json.field("games_forfeited", tournament_.games_forfeited);
    if (rows.size() != 2) return;
    const auto& duel = tournament_.head_to_head;
    json.field("elo", duel ? std::optional(duel->lead.difference) : std::nullopt);
    json.field("elo_low", duel ? std::optional(duel->lead.low) : std::nullopt);
    json.field("elo_high", duel ? std::optional(duel->lead.high) : std::nullopt);
    json.field("sprt", verdict_ ? std::optional(word_for(*verdict_)) : std::nullopt);
  });
  return text + '\n';
}

std::string Report::remarks() const {
  std::string text = count_of(tournament_.games_played, "game");
  if (tournament_.games_played < tournament_.games_total)
    text += fmt::format(" of {}", tournament_.games_total);
  text += ".\n";
  if (tournament_.games_forfeited > 0) {
    text += fmt::format(
        "Forfeits by entrants that could not start: {}. They count in points, but not in Elo. Between two "
        "such entrants neither scores.\n",
        tournament_.games_forfeited);
  }
  if (tournament_.repeated_games > 0) {
    text += fmt::format(
        "Repeats of an earlier game, move for move: {}. They count in points, but Elo comes from the {}. "
        "More "
        "openings would tell more.\n",
        tournament_.repeated_games, count_of(tournament_.distinct_games, "distinct game"));
  }
  if (const auto& duel = tournament_.head_to_head) {
    const bool is_unclear = duel->lead.low <= 0 && duel->lead.high >= 0;
    text += describe_lead(tournament_) +
            (is_unclear && !sprt_ ? ". These games do not show which is stronger.\n" : ".\n");
  }
  return sprt_ ? text + sprt_remark() : text;
}

std::string Report::sprt_remark() const {
  if (!verdict_) return fmt::format("SPRT: no verdict. {}.\n", describe_ratio(*sprt_, tournament_));
  const bool is_h1 = verdict_ == Hypothesis::h1;
  return fmt::format("SPRT: {}. The lead is more like {:+} Elo than {:+}.\n", word_for(*verdict_),
                     is_h1 ? sprt_->elo1 : sprt_->elo0, is_h1 ? sprt_->elo0 : sprt_->elo1);
}

Tally tally_in(const message::Tournament& tournament) {
  Tally tally;
  if (const auto& duel = tournament.head_to_head) {
    std::ranges::copy(duel->pairs, tally.pairs.begin());
    std::ranges::copy(duel->singles, tally.singles.begin());
  }
  return tally;
}

std::string describe_lead(const message::Tournament& tournament) {
  const auto& duel = tournament.head_to_head.value();
  const std::size_t first = tournament.standings.front().player.id == duel.player ? 0 : 1;
  return fmt::format("{} against {}: Elo {}", tournament.standings.at(first).player.name,
                     tournament.standings.at(1 - first).player.name, elo_text(duel.lead));
}

std::string describe_ratio(const Sprt& sprt, const message::Tournament& tournament) {
  return fmt::format("Log-likelihood ratio {:.2f}, to reach {:.2f} or {:.2f}",
                     sprt.log_likelihood_ratio(tally_in(tournament)), sprt.lower_bound(), sprt.upper_bound());
}

}  // namespace inarow::match
