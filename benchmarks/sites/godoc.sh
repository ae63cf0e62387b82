#!/usr/bin/env bash
# godoc from Debian 12 (as root), with a function for each article.
source "$(dirname "$0")/common.sh"
once unpack_debian 'golang-golang-x-tools=1:0.5.*'
function_for() { local name=${1/-/}; printf '\n// %s: %s. %s\nfunc %s() {}\n' "${name^}" "$2" "$3" "${name^}" >> goroot/src/handbook/handbook.go; }
build() { mkdir -p goroot/src/handbook; printf '// Package handbook holds notes from the bar.\npackage handbook\n' > goroot/src/handbook/handbook.go; each_article function_for; }
once build
export GO111MODULE=off GOPATH=$W/gopath GOPROXY=off
index() { root/usr/bin/godoc -goroot goroot -templates root/usr/share/golang-golang-x-tools/godoc/static -write_index -index_files index -index_throttle 1; }
once index
exec root/usr/bin/godoc -goroot goroot -templates root/usr/share/golang-golang-x-tools/godoc/static -index -index_files index -http "127.0.0.1:$PORT"
