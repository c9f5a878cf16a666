#!/bin/sh
# Joins empty Redis nodes, given as HOST:PORT, into a cluster with one replica for each primary.
# Does nothing if they are a cluster already.
set -e
if redis-cli -e -u "redis://$1" cluster info | grep -q '^cluster_slots_assigned:16384'; then
  exit 0
fi
redis-cli --cluster create "$@" --cluster-replicas 1 --cluster-yes
