#include "server/store/postgres/open.hpp"

#include "server/store/postgres/leader_database.hpp"
#include "server/store/postgres/lease_row.hpp"
#include "server/store/postgres/snapshot_queries.hpp"

namespace inarow::postgres {
namespace {

class NodeDatabase final : public SharedDatabase {
 public:
  NodeDatabase(Node node, std::string cluster_name)
      : node_(std::move(node)), cluster_name_(std::move(cluster_name)), queries_(node_), lease_(node_) {}

  [[nodiscard]] std::string description() const override { return node_.url.description(); }
  [[nodiscard]] std::string cluster_name() const override { return cluster_name_; }

  Queries& queries() override { return queries_; }
  Lease& lease() override { return lease_; }

  std::unique_ptr<Database> open_to_lead(Epoch epoch) override {
    return std::make_unique<LeaderDatabase>(node_, epoch, queries_);
  }

 private:
  Node node_;
  std::string cluster_name_;
  SnapshotQueries queries_;
  LeaseRow lease_;
};

// A dump that is restored under another name makes another cluster.
std::string read_cluster_name(Connection& connection) {
  return connection
      .query(
          "SELECT left(encode(sha256(convert_to("
          "concat_ws('/', cluster, current_database(), current_schema()), 'UTF8')), 'hex'), 20) FROM inarow")
      .first()
      .string(0);
}

}  // namespace

bool is_url(std::string_view text) {
  return text.starts_with("postgres://") || text.starts_with("postgresql://");
}

std::unique_ptr<SharedDatabase> open(const std::string& url, NodeId node) {
  Node self{Url(url), node};
  Connection connection(self.url, {.name = self.connection_name("set-up")});
  std::string cluster_name;
  const auto join = [&] {
    set_up(connection);
    enrol(connection, node);
    cluster_name = read_cluster_name(connection);
  };
  about_database(self.url, [&] { connection.call([&] { connection.transact("BEGIN", join, "COMMIT"); }); });
  return std::make_unique<NodeDatabase>(std::move(self), std::move(cluster_name));
}

}  // namespace inarow::postgres
