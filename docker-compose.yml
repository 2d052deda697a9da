# The whole pipeline on one machine. See docs/operations.md.
name: tenor

x-environment: &environment
  KAFKA_BROKERS: kafka:19092
  TENOR_MODEL: ${TENOR_MODEL:-}

x-database: &database
  DATABASE_URL: postgres://tenor@postgres/tenor
  PGPASSWORD: ${POSTGRES_PASSWORD:-tenor}

x-probe: &probe
  interval: 5s
  timeout: 10s
  retries: 5
  start_period: 1m

x-stage: &stage
  build: .
  restart: unless-stopped
  stop_grace_period: 20s
  environment: *environment
  depends_on:
    kafka: {condition: service_healthy}

services:
  ingest:
    <<: *stage
    command: [ingest]
    healthcheck: {<<: *probe, test: [CMD, ingest, --health]}
    environment:
      <<: *environment
      INGEST_ADDR: :8470
      INGEST_TOKEN: ${INGEST_TOKEN:-tenor}
      INGEST_FEEDS: ${INGEST_FEEDS:-}
    # A range, so that each copy gets a port.
    ports: ["127.0.0.1:8460-8469:8470"]

  ner-scope:
    <<: *stage
    command: [ner-scope]
    healthcheck: {<<: *probe, test: [CMD, ner-scope, --health]}

  relevance:
    <<: *stage
    command: [relevance]
    healthcheck: {<<: *probe, test: [CMD, relevance, --health]}

  aggregate:
    <<: *stage
    command: [aggregate]
    healthcheck: {<<: *probe, test: [CMD, aggregate, --health]}
    environment:
      <<: [*environment, *database]
      TENOR_TEXT_RETENTION_DAYS: ${TENOR_TEXT_RETENTION_DAYS:-0}
    depends_on:
      kafka: {condition: service_healthy}
      postgres: {condition: service_healthy}

  explorer:
    <<: *stage
    command: [tenor, serve]
    healthcheck: {<<: *probe, test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:8471/"]}
    environment:
      <<: [*environment, *database]
      EXPLORER_ADDR: :8471
    depends_on:
      aggregate: {condition: service_healthy}
    ports: ["127.0.0.1:8471:8471"]

  kafka:
    image: apache/kafka:4.4.0
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: INTERNAL://:19092,HOST://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: INTERNAL://kafka:19092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INTERNAL:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INTERNAL
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    healthcheck:
      <<: *probe
      interval: 15s
      test: [CMD, /opt/kafka/bin/kafka-broker-api-versions.sh, --bootstrap-server, "kafka:19092"]
    ports: ["127.0.0.1:9092:9092"]
    volumes: ["kafka:/var/lib/kafka/data"]

  postgres:
    image: postgres:17
    restart: unless-stopped
    # An error's detail can quote a story, so the log is terse.
    command: [postgres, -c, shared_buffers=1GB, -c, max_wal_size=2GB, -c, log_error_verbosity=terse]
    shm_size: 256mb
    environment:
      POSTGRES_USER: tenor
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-tenor}
    # Over TCP, since the image's first-run server listens only on its socket.
    healthcheck: {<<: *probe, test: [CMD, pg_isready, --host, 127.0.0.1, --username, tenor]}
    ports: ["127.0.0.1:5432:5432"]
    volumes: ["postgres:/var/lib/postgresql/data"]

volumes:
  kafka:
  postgres:
