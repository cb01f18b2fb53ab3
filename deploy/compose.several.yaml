# On top of compose.yaml: several Napkin processes, with PostgreSQL and Redis.
# Turn it on with COMPOSE_FILE in deploy/.env, and not with -f, which one command or another would
# lack. A server that has players must move them first: see "Several processes" in docs/hosting.md.
services:
  napkin:
    deploy: { replicas: 2 }
    environment:
      DATABASE_URL: postgres://napkin:${POSTGRES_PASSWORD:?put it in deploy/.env}@postgres/napkin
      REDIS_URL: redis://redis:6379
      NAPKIN_SECRET_KEY: ${NAPKIN_SECRET_KEY:?put it in deploy/.env}
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_started }

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: napkin
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put it in deploy/.env}
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "napkin"]
      interval: 5s
      retries: 12
    volumes: ["postgres:/var/lib/postgresql/data"]

  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""]

volumes:
  postgres:
