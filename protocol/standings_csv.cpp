// The standings of a tournament as CSV.
#include <fmt/core.h>

#include "protocol/csv_text.hpp"
#include "protocol/tournament_messages.hpp"

namespace inarow::message {

std::string standings_csv(const std::vector<Standing>& standings) {
  // Without the byte-order mark, Excel reads UTF-8 as a legacy code page.
  std::string csv = "\xEF\xBB\xBF";
  csv += "rank,name,points,wins,draws,losses,sonneborn_berger,elo,elo_low,elo_high,bot,id,";
  csv +=
      "buchholz,byes,forfeit_wins,forfeit_losses,fault_wins,lost_by_time,lost_by_crash,lost_by_hang,"
      "lost_by_illegal_move,withdrawn\r\n";
  for (const Standing& row : standings) {
    const auto& elo = row.elo;
    csv += fmt::format("{},{},{},{},{},{},{},{},{},{},", row.rank, csv_text(row.player.name), row.points,
                       row.wins, row.draws, row.losses, row.sonneborn_berger,
                       elo ? fmt::format("{},{},{}", elo->difference, elo->low, elo->high) : ",,",
                       row.player.bot ? "yes" : "no", to_string(row.player.id));
    const FaultCounts& lost_by = row.lost_by;
    const bool withdrew = row.state == EntrantState::left || row.state == EntrantState::removed;
    csv += fmt::format("{},{},{},{},{},{},{},{},{},{}\r\n", row.buchholz, row.byes, row.forfeit_wins,
                       row.forfeit_losses, row.fault_wins, lost_by.time, lost_by.crash, lost_by.hang,
                       lost_by.illegal_move, withdrew ? name_of(row.state) : "");
  }
  return csv;
}

}  // namespace inarow::message
