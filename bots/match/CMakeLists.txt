# What needs no socket is apart from the rest, so that its tests need not build Beast.
add_library(inarow_match_logic STATIC
  openings/opening_file.cpp
  openings/opening_maker.cpp
  processes/telling_line.cpp
)
target_link_libraries(inarow_match_logic PUBLIC inarow_records PRIVATE inarow_search fmt::fmt)

add_library(inarow_match STATIC
  entrants/engine_entrant.cpp
  entrants/entrant_list.cpp
  entrants/launcher.cpp
  entrants/submissions.cpp
  files.cpp
  host.cpp
  match.cpp
  plan.cpp
  processes/keeper.cpp
  processes/kept_process.cpp
  processes/process_table.cpp
  relay/program_copy.cpp
  relay/relay.cpp
  relay/relayed_game.cpp
  relay/server_link.cpp
  relay/sockets.cpp
  results/match_folder.cpp
  results/output_log.cpp
  results/progress.cpp
  results/report.cpp
  results/saved_match.cpp
)
target_link_libraries(inarow_match
  PUBLIC inarow_match_logic inarow_statistics
  PRIVATE inarow_bots inarow_server fmt::fmt nlohmann_json::nlohmann_json OpenSSL::SSL)
