# SARATOGA_DOMAIN=cards.example.org docker compose -f deploy/compose.yaml up -d --build

name: saratoga

x-server: &server
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  depends_on: [redis]
  networks: [inside]
  environment:
    REDIS_URL: redis://redis:6379
    # Servers publish no port, so only the proxy can reach them.
    SARATOGA_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    SARATOGA_PUBLIC_URL: https://${SARATOGA_DOMAIN:-}
    SARATOGA_CONTACT: ${SARATOGA_CONTACT:-}
    SARATOGA_METRICS_TOKEN: ${SARATOGA_METRICS_TOKEN:-}

services:
  proxy:
    image: caddy:2.11
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    depends_on: [server1, server2]
    networks: [outside, inside]
    environment:
      SARATOGA_DOMAIN: ${SARATOGA_DOMAIN:?Set SARATOGA_DOMAIN to the name of this site}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  server1: *server
  server2: *server

  redis:
    image: redis:7
    restart: unless-stopped
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    networks: [inside]
    volumes:
      - games:/data

networks:
  outside:
    # Without it Docker relays IPv6 itself, and every such visitor seems to have the same address.
    enable_ipv6: true
    ipam:
      config: [{ subnet: "fd5a:7a70:9a00::/64" }]
  inside:
    internal: true

volumes:
  certificates:
  games:
