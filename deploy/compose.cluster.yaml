# The same site on a Redis Cluster of three primaries, each with a replica:
#
#   SARATOGA_DOMAIN=cards.example.org docker compose \
#     -f deploy/compose.yaml -f deploy/compose.cluster.yaml up -d --build
#
# On one machine it only shows the settings. To outlive a machine, keep each replica on another
# than its primary's.

x-server: &server
  depends_on: [form-cluster]
  environment:
    REDIS_URL: redis+cluster://172.29.0.11:6379,172.29.0.12:6379,172.29.0.13:6379

x-node: &node
  image: redis:7
  restart: unless-stopped
  # Without full coverage, the loss of one primary stops only the races that it holds. A primary
  # takes no write without a replica, since a failover would lose it.
  command: >-
    redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    --cluster-enabled yes --cluster-node-timeout 5000 --cluster-require-full-coverage no
    --min-replicas-to-write 1 --min-replicas-max-lag 5

services:
  server1: *server
  server2: *server

  # The single Redis stays off.
  redis:
    restart: "no"
    command: "true"

  # Nodes remember each other by address, so each keeps its own.
  node1:
    <<: *node
    networks: { inside: { ipv4_address: 172.29.0.11 } }
    volumes: ["node1:/data"]
  node2:
    <<: *node
    networks: { inside: { ipv4_address: 172.29.0.12 } }
    volumes: ["node2:/data"]
  node3:
    <<: *node
    networks: { inside: { ipv4_address: 172.29.0.13 } }
    volumes: ["node3:/data"]
  node4:
    <<: *node
    networks: { inside: { ipv4_address: 172.29.0.14 } }
    volumes: ["node4:/data"]
  node5:
    <<: *node
    networks: { inside: { ipv4_address: 172.29.0.15 } }
    volumes: ["node5:/data"]
  node6:
    <<: *node
    networks: { inside: { ipv4_address: 172.29.0.16 } }
    volumes: ["node6:/data"]

  form-cluster:
    image: redis:7
    restart: on-failure
    depends_on: [node1, node2, node3, node4, node5, node6]
    networks: [inside]
    volumes:
      - ./form-cluster.sh:/form-cluster.sh:ro
    command: >-
      sh /form-cluster.sh 172.29.0.11:6379 172.29.0.12:6379 172.29.0.13:6379
      172.29.0.14:6379 172.29.0.15:6379 172.29.0.16:6379

networks:
  inside:
    ipam:
      config: [{ subnet: 172.29.0.0/24, ip_range: 172.29.0.128/25 }]

volumes:
  node1:
  node2:
  node3:
  node4:
  node5:
  node6:
