# A trial on one machine: PostgreSQL, two simulated suppliers, their catalogue, and the dashboard.
# The credentials are for this trial only, so every port is bound to loopback.
name: hotelsync

x-hotelsync: &hotelsync
  build: ..
  read_only: true
  volumes: [/tmp] # for a zip or a large CSV file
  stop_grace_period: 30s

x-settings: &settings
  HOTELSYNC_DATABASE_URL: postgres://hotelsync:trial@postgres/hotelsync?sslmode=disable
  HOTELSYNC_SUPPLIERS: north,south
  HOTELSYNC_CATALOGUE: catalogue
  HOTELSYNC_RATE: "500"
  HOTELSYNC_NORTH_SUPPLIER: reference
  HOTELSYNC_NORTH_UPSTREAM_URL: http://north:9090
  HOTELSYNC_NORTH_API_KEY: trial-north-key
  HOTELSYNC_SOUTH_SUPPLIER: reference
  HOTELSYNC_SOUTH_UPSTREAM_URL: http://south:9090
  HOTELSYNC_SOUTH_API_KEY: trial-south-key
  HOTELSYNC_SOUTH_RATE: "200"

x-dependencies: &dependencies
  postgres:
    condition: service_healthy
  north:
    condition: service_started
  south:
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

  north:
    <<: *hotelsync
    command: [simulate, "--listen=:9090", --supplier=1, --hotels=10000, "--night=${NIGHT:-1}", --churn=2, --api-key=trial-north-key]

  south:
    <<: *hotelsync
    command: [simulate, "--listen=:9090", --supplier=2, --hotels=3000, "--night=${NIGHT:-1}", --churn=2, --api-key=trial-south-key]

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
