# A trial on one machine: PostgreSQL, the simulator as the supplier, and the dashboard.
# The credentials are for this trial only, so every port is bound to loopback.
name: hotelsync

x-hotelsync: &hotelsync
  build: ..
  read_only: true
  volumes: [/tmp] # for a zip or a large CSV file
  stop_grace_period: 30s

x-settings: &settings
  HOTELSYNC_DATABASE_URL: postgres://hotelsync:trial@postgres/hotelsync?sslmode=disable
  HOTELSYNC_UPSTREAM_URL: http://simulator:9090
  HOTELSYNC_API_KEY: trial-api-key
  HOTELSYNC_RATE: "500"

x-dependencies: &dependencies
  postgres:
    condition: service_healthy
  simulator:
    condition: service_started

services:
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: hotelsync
      POSTGRES_PASSWORD: trial
    healthcheck:
      # Over TCP, because the image first runs a temporary server on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=hotelsync]
      interval: 2s
      retries: 30
    volumes:
      - postgres:/var/lib/postgresql/data

  simulator:
    <<: *hotelsync
    command: [simulate, "--listen=:9090", --hotels=10000, "--night=${NIGHT:-1}", --churn=2, --api-key=trial-api-key]

  serve:
    <<: *hotelsync
    command: [serve]
    environment:
      <<: *settings
      HOTELSYNC_LISTEN: ":8080"
      HOTELSYNC_ADMIN_TOKEN: ${HOTELSYNC_ADMIN_TOKEN:-trial-admin-token-change-me}
    ports:
      - 127.0.0.1:8080:8080
    depends_on: *dependencies
    restart: unless-stopped

  # For single commands: docker compose run --rm hotelsync status
  hotelsync:
    <<: *hotelsync
    profiles: [command]
    environment: *settings
    depends_on: *dependencies

volumes:
  postgres:
