# PostgreSQL, NATS, three nodes and HAProxy on one machine. docs/cluster.md says how to spread them over several.
#
#   printf 'POSTGRES_PASSWORD=%s\nNATS_PASSWORD=%s\n' "$(openssl rand -hex 16)" "$(openssl rand -hex 16)" >.env
#   docker compose build node1 && docker compose up -d
#
# The passwords go into URLs, so keep to letters and digits. Only HAProxy has a published port, which is on loopback
# unless .env has a line such as PUBLISH=0.0.0.0:8080.
name: inarow

x-node: &node
  image: localhost/inarow
  pull_policy: never
  restart: unless-stopped
  environment:
    INAROW_DB: postgres://inarow:${POSTGRES_PASSWORD:?set it in .env}@postgres/inarow
    INAROW_BUS: nats://inarow:${NATS_PASSWORD:?set it in .env}@nats:4222
    INAROW_TRUSTED_PROXY: 172.29.80.2
  networks: [front, back]
  depends_on:
    postgres:
      condition: service_healthy
    nats:
      condition: service_started

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: inarow
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: [postgres:/var/lib/postgresql/data]
    networks: [back]
    healthcheck:
      # By TCP, since the server that sets up a new volume listens only on a socket file.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, inarow]
      interval: 2s
      retries: 30

  nats:
    image: nats:2.10
    restart: unless-stopped
    command: [--user, inarow, --pass, "${NATS_PASSWORD:?set it in .env}"]
    networks: [back]

  node1:
    <<: *node
    build:
      context: .
      dockerfile: Containerfile
  node2: *node
  node3: *node

  haproxy:
    image: haproxy:3.0
    restart: unless-stopped
    environment:
      LISTEN: ":8080"
      NODE_1: node1:8080
      NODE_2: node2:8080
      NODE_3: node3:8080
    volumes: [./scripts/cluster/haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro]
    ports: ["${PUBLISH:-127.0.0.1:8080}:8080"]
    networks:
      front:
        ipv4_address: 172.29.80.2
    depends_on: [node1, node2, node3]

networks:
  front:
    ipam:
      # The nodes' addresses come from the upper half, so that none takes HAProxy's.
      config: [{ subnet: 172.29.80.0/24, ip_range: 172.29.80.128/25, gateway: 172.29.80.1 }]
  back:
    internal: true

volumes:
  postgres:
