#include "tests/server/audit.hpp"

#include <algorithm>
#include <stdexcept>

#include <inarow/engine/game.hpp>

#include "server/play/tournaments/forfeits.hpp"

namespace inarow::testing {
namespace {

// Replayed with the engine alone, so that a fault in `Room` cannot vouch for itself.
struct History {
  event::Created created;
  Game game;
  std::vector<std::vector<Cell>> taken_back;  // the moves as they were before each take-back
  std::optional<event::Ended> ended;
  int rematches = 0;
  bool changed_seats = false;

  explicit History(const GameLog& log)
      : created(std::get<event::Created>(log.front())), game(created.settings.rules) {
    for (const Cell cell : created.opening) game.play(game.turn(), cell);
    for (const GameEvent& event : log) add(event);
    const bool decided = game.outcome() != Outcome::pending;
    const bool on_board = ended && (ended->reason == Reason::line || ended->reason == Reason::full);
    expect(decided == on_board, "a result does not match its board");
    if (decided && game.outcome() != Outcome::draw) {
      expect(ended->result == victory_of(other(game.turn())), "the wrong side won");
    }
  }

  void add(const GameEvent& event) {
    if (const auto* moved = std::get_if<event::Moved>(&event)) {
      expect(!ended && !game.play(game.turn(), moved->cell), "a stored move is illegal");
    } else if (const auto* chose = std::get_if<event::Chose>(&event)) {
      expect(!ended && (game.ply() == 3 || game.ply() == 5), "a stored choice is illegal");
      changed_seats = chose->choice == (game.ply() == 3 ? Choice::x : Choice::o);
    } else if (const auto* took_back = std::get_if<event::TookBack>(&event)) {
      take_back(took_back->ply);
    } else if (const auto* end = std::get_if<event::Ended>(&event)) {
      expect(!ended, "a game has two results");
      ended = *end;
    } else if (const auto* joined = std::get_if<event::Joined>(&event)) {
      expect(!ended && !(created.seats.x && created.seats.o), "someone joined a closed game");
      expect(!created.invited || created.invited == joined->player, "someone took another's challenge");
      created.seats[created.seats.x ? Side::o : Side::x] = joined->player;
    } else if (std::holds_alternative<event::Rematched>(event)) {
      expect(ended && ++rematches == 1, "a game has an early or a second rematch");
    }
    expect(created.seats.x != created.seats.o, "a player holds both seats");
  }

  void take_back(int ply) {
    const bool is_allowed = !ended && !created.settings.rated && !created.tournament;
    expect(is_allowed && ply < game.ply() && ply >= game.ply() - 2, "a stored take-back is illegal");
    const std::vector<Cell>& moves = taken_back.emplace_back(game.moves());
    game = Game(created.settings.rules);
    for (int kept = 0; kept < ply; ++kept) game.play(game.turn(), moves[kept]);
  }

  [[nodiscard]] bool had_move(int takebacks, int ply, Cell cell) const {
    if (takebacks > std::ssize(taken_back)) return false;
    const std::vector<Cell>& moves =
        takebacks < std::ssize(taken_back) ? taken_back[takebacks] : game.moves();
    return ply <= std::ssize(moves) && moves[ply - 1] == cell;
  }
};

using Histories = std::map<std::string, History>;

void check_ratings(const Loaded& stored, const Histories& histories) {
  std::int64_t rated = 0;
  for (const auto& [id, history] : histories) {
    if (!history.ended || !history.ended->ratings) continue;
    for (const Side side : sides)
      rated += stored.players.at(history.created.seats[side].value()).erased ? 0 : 1;
  }
  std::int64_t counted = 0;
  for (const auto& [number, player] : stored.players) {
    for (const VariantRating& each : player.ratings) counted += each.rating.games;
  }
  expect(counted == rated, "ratings do not count each rated game once");
}

void check_tournaments(const Loaded& stored, const Histories& histories) {
  std::set<std::string> counted;
  std::set<std::tuple<TournamentNumber, PlayerNumber, PlayerNumber>> pairings;
  const auto count = [&](TournamentNumber tournament, GameId game, BySide<PlayerNumber> seats,
                         Result result) {
    const History& history = histories.at(to_string(game));
    expect(history.ended && history.ended->result == result, "a tournament's result is not its game's");
    if (history.changed_seats) seats.exchange();
    expect(history.created.seats.x == seats.x && history.created.seats.o == seats.o,
           "a tournament's players are not its game's");
    expect(pairings.emplace(tournament, seats.x, seats.o).second,
           "a pairing was played twice with the same colours");
    expect(counted.insert(to_string(game)).second, "a game was counted twice");
  };
  for (const auto& [tournament, log] : stored.tournaments) {
    for (const TournamentEvent& event : log) {
      if (const auto* played = std::get_if<event::Played>(&event)) {
        count(tournament, played->game, {played->players.x.number, played->players.o.number}, played->result);
      }
      const auto* forfeited = std::get_if<event::Forfeited>(&event);
      for (int index = 0; forfeited != nullptr && index < count_games(*forfeited); ++index) {
        const ForfeitedGame game = forfeited_game(*forfeited, index);
        count(tournament, game.id, game.seats, game.result);
      }
    }
  }
  for (const auto& [id, history] : histories) {
    if (history.created.tournament && history.ended && history.ended->result != Result::aborted) {
      expect(counted.contains(id), "a tournament lost a result");
    }
  }
}

}  // namespace

void expect(bool holds, std::string_view what) {
  if (!holds) throw std::runtime_error(std::string(what));
}

void Audit::note_move(Announced& game, int takebacks, int ply, Cell cell) {
  expect(game.moves.emplace(std::pair(takebacks, ply), cell).first->second == cell,
         "an announced move is lost: it was replaced");
}

void Audit::hear(ConnectionId connection, const Heard& message) {
  const std::string type = message.text("type");
  if (type == "welcome")
    tokens_[message.text("token")] =
        parse_id_as<PlayerId>(message.root.member("player")->member("id")->text).value();
  if (type != "state" && type != "moved" && type != "over") return;

  const std::pair view(connection, message.text("game"));
  Announced& game = games_[view.second];
  if (type == "state") {
    int ply = 0;
    takebacks_[view] = std::max(0, message.number({"takebacks"}));
    for (const Cell cell : cells_of(*message.root.member("moves")))
      note_move(game, takebacks_[view], ++ply, cell);
    last_ply_[view] = ply;
  } else if (type == "moved") {
    note_move(game, takebacks_[view], message.number({"ply"}),
              {message.number({"row"}), message.number({"col"})});
    expect(++last_ply_.at(view) == message.number({"ply"}), "a connection missed a move or got one twice");
  } else {
    expect(told_over_.insert(view).second, "a connection was told twice of one ending");
  }
  if (const std::string result = message.text("result"); !result.empty()) {
    if (game.result.empty()) ++reasons_[message.text("reason")];
    expect(game.result.empty() || game.result == result, "an announced result is lost: it was replaced");
    game.result = result;
  }
}

void Audit::check(Disk& disk) const {
  std::vector<std::string> tokens;
  tokens.reserve(tokens_.size());
  for (const auto& [token, player] : tokens_) tokens.push_back(token);
  const Loaded everything = disk.load_everything(std::move(tokens));
  Histories histories;
  for (const auto& [number, log] : everything.games) {
    History history(log);
    const std::string id = to_string(history.created.id);
    histories.emplace(id, std::move(history));
  }
  for (const auto& [id, announced] : games_) {
    expect(histories.contains(id), "an announced game is lost");
    const History& stored = histories.at(id);
    for (const auto& [when, cell] : announced.moves) {
      expect(stored.had_move(when.first, when.second, cell), "an announced move is lost");
    }
    expect(announced.result.empty() || (stored.ended && name_of(stored.ended->result) == announced.result),
           "an announced result is lost");
  }
  for (const auto& [token, player] : tokens_) {
    const PlayerPage found = disk.database().players({to_string(player)});
    const bool is_erased = !found.players.empty() && found.players.front().erased;
    expect(is_erased || everything.logins.contains(token), "an announced token is lost");
    expect(!is_erased || !everything.logins.contains(token), "an erased token still works");
  }
  check_ratings(everything, histories);
  check_tournaments(everything, histories);
}

}  // namespace inarow::testing
