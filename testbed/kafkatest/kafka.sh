#!/bin/sh
# Runs Apache Kafka in the foreground, from its Maven artifacts. Needs Java 25 and Maven 3.10.
#
#   kafka.sh DIR PORT [PROPERTY=VALUE...]
#
# By default it is a whole cluster: a broker on 127.0.0.1:PORT and its controller
# on the next port. Properties replace the defaults below, for more nodes or
# secure listeners. DIR keeps the data; the same command restarts it.
# With no arguments it only downloads.
set -eu

version=4.4.0
libs=${XDG_CACHE_HOME:-$HOME/.cache}/tenor/kafka-$version

if [ ! -d "$libs" ]; then
	mkdir -p "${libs%/*}"
	work=$(mktemp -d "$libs.XXXXXX")
	cat >"$work/pom.xml" <<-EOF
		<project>
		  <modelVersion>4.0.0</modelVersion>
		  <groupId>tenor</groupId><artifactId>kafka</artifactId><version>0</version>
		  <dependencies>
		    <dependency><groupId>org.apache.kafka</groupId><artifactId>kafka_2.13</artifactId><version>$version</version></dependency>
		    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-simple</artifactId><version>1.7.36</version></dependency>
		  </dependencies>
		</project>
	EOF
	mvn --batch-mode --quiet --file "$work/pom.xml" dependency:copy-dependencies \
		-DincludeScope=runtime -DoutputDirectory="$work" >&2
	[ -d "$libs" ] || mv "$work" "$libs"
	rm -rf "$work"
fi
[ $# -gt 0 ] || exit 0

mkdir -p "$1"
dir=$(cd "$1" && pwd) port=$2
shift 2
{
	cat <<-EOF
		node.id=1
		process.roles=broker,controller
		log.dirs=$dir/data
		listeners=PLAINTEXT://127.0.0.1:$port,CONTROLLER://127.0.0.1:$((port + 1))
		controller.listener.names=CONTROLLER
		controller.quorum.voters=1@127.0.0.1:$((port + 1))
		auto.create.topics.enable=false
		group.initial.rebalance.delay.ms=0
		offsets.topic.num.partitions=3
		offsets.topic.replication.factor=1
		transaction.state.log.num.partitions=1
		transaction.state.log.replication.factor=1
		transaction.state.log.min.isr=1
		num.network.threads=1
		num.io.threads=2
		background.threads=2
		group.coordinator.threads=1
		log.cleaner.dedupe.buffer.size=2097152
		log.index.size.max.bytes=1048576
	EOF
	printf '%s\n' "$@"
} >"$dir/server.properties"

# These flags favour starting quickly and sharing a small machine; benchmarks should set their own.
: "${KAFKA_JVM_FLAGS:=-Xmx512m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData}"
# shellcheck disable=SC2086 # the flags are several words
set -- java $KAFKA_JVM_FLAGS -Dorg.slf4j.simpleLogger.defaultLogLevel=warn -Dorg.slf4j.simpleLogger.showDateTime=true -cp "$libs/*"

[ -f "$dir/data/meta.properties" ] ||
	"$@" kafka.tools.StorageTool format --config "$dir/server.properties" --cluster-id dGVub3ItdGVzdC1rYWZrYQ
exec "$@" kafka.Kafka "$dir/server.properties"
