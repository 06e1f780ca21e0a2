# Two processes, Redis, PostgreSQL and a TLS proxy on one host. docs/deployment.md has the steps.
name: menagerie

x-process: &process # With no `image`, each service gets a tag of its own. Two builds of one tag would race.
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  # A process takes up to 25 s to save and stop.
  stop_grace_period: 30s
  volumes: ["data:/app/data"]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

x-environment: &environment
  MENAGERIE_ADMIN_TOKEN: ${MENAGERIE_ADMIN_TOKEN:?Set it in deploy/.env}
  MENAGERIE_AUTH_SECRET: ${MENAGERIE_AUTH_SECRET:-}
  MENAGERIE_JWKS_URL: ${MENAGERIE_JWKS_URL:-}
  MENAGERIE_JWKS_ISSUER: ${MENAGERIE_JWKS_ISSUER:-}
  MENAGERIE_JWKS_AUDIENCE: ${MENAGERIE_JWKS_AUDIENCE:-}
  MENAGERIE_DATABASE_URL: postgres://menagerie:${POSTGRES_PASSWORD:?Set it in deploy/.env}@postgres/menagerie
  MENAGERIE_REDIS_URL: redis://redis

services:
  one:
    <<: *process
    environment:
      <<: *environment
      MENAGERIE_PUBLIC_ADDRESS: ${DOMAIN:?Set it in deploy/.env}/process/one
  two:
    <<: *process
    environment:
      <<: *environment
      MENAGERIE_PUBLIC_ADDRESS: ${DOMAIN}/process/two

  proxy:
    image: nginx:1.28
    restart: unless-stopped
    ports: ["443:443"]
    ulimits: { nofile: 65536 }
    volumes:
      - ./nginx-main.conf:/etc/nginx/nginx.conf:ro
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
      - ./tls:/etc/nginx/tls:ro
    depends_on: [one, two]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment: { POSTGRES_USER: menagerie, POSTGRES_PASSWORD: "${POSTGRES_PASSWORD}" }
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck: { test: [CMD, pg_isready, -h, 127.0.0.1, -U, menagerie], interval: 2s, retries: 30 }

  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing in it needs to outlive it.
    command: [redis-server, --save, ""]
    healthcheck: { test: [CMD, redis-cli, ping], interval: 2s, retries: 30 }

volumes: { data: {}, postgres: {} }
