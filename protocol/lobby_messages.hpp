// What the server says to those who look for an opponent: each message as a struct with its field list.
#pragma once

#include "protocol/messages.hpp"

namespace inarow::message {

struct OpenSeek {
  static constexpr std::array forms{form::flat("settings")};

  SeekId seek;
  PlayerCard player;
  Settings settings;
  Against against = Against::anyone;
};
BOOST_DESCRIBE_STRUCT(OpenSeek, (), (seek, player, settings, against))

struct Lobby {
  static constexpr std::string_view type = "lobby";

  std::vector<OpenSeek> seeks;
  int seek_count = 0;  // those that are not listed too
  int online = 0;
};
BOOST_DESCRIBE_STRUCT(Lobby, (), (type, seeks, seek_count, online))

struct Challenged {
  static constexpr std::string_view type = "challenged";
  static constexpr std::array forms{form::flat("settings"), form::omitted_if_empty("moves")};

  GameId game;
  PlayerCard player;
  Settings settings;
  Side side = Side::o;      // the free seat
  std::vector<Cell> moves;  // the position to start from
};
BOOST_DESCRIBE_STRUCT(Challenged, (), (type, game, player, settings, side, moves))

// Every message in this file, for a client to read.
using LobbyMessages = boost::mp11::mp_list<Lobby, Challenged>;

}  // namespace inarow::message
