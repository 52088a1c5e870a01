# LUA picks the version to build for and run on: 5.4, 5.1, 5.3, 5.5 or jit.
LUA ?= 5.4
LUA_BIN ?= lua$(LUA)
LUA_INCDIR ?= /usr/include/$(if $(filter jit,$(LUA)),luajit-2.1,lua$(LUA))
BUILD ?= build/$(LUA)
BUSTED ?= /usr/bin/busted

# What LuaRocks compiles with, so that this build is as fast as the installed one.
CFLAGS ?= -O2
WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes
COMPILE = $(CC) -std=c99 $(WARNINGS) $(CFLAGS) -isystem $(LUA_INCDIR)

SOURCES = $(shell find src -name '*.[ch]')
MODULE = $(BUILD)/ricochet.so
FIXTURES = $(BUILD)/trig_error $(BUILD)/userdata.so $(BUILD)/locales
ROCKSPEC = $(wildcard *.rockspec)
RELEASE = $(ROCKSPEC:-1.rockspec=)

export LUA_PATH := $(CURDIR)/src/?.lua;$(CURDIR)/?.lua;$(LUA_PATH);
export LUA_CPATH := $(abspath $(BUILD))/?.so;$(LUA_CPATH);
export RICOCHET_BUILD := $(BUILD)
export RICOCHET_LUA := $(LUA_BIN)

.PHONY: all setup setup-bench setup-play test demo play pictures bench sanitize matrix soak fuzz-load golden saves install dist clean
.NOTPARALLEL:

all: $(MODULE)

$(MODULE): $(SOURCES)
	@mkdir -p $(@D)
	$(COMPILE) -fPIC -shared src/ricochet.c -o $@ -lm

$(BUILD)/trig_error: spec/core/trig_error.c $(SOURCES)
	@mkdir -p $(@D)
	$(COMPILE) $< src/core/math/trig.c -o $@ -lm

$(BUILD)/userdata.so: spec/hosts/userdata.c
	@mkdir -p $(@D)
	$(COMPILE) -fPIC -shared $< -o $@

$(BUILD)/locales:
	@mkdir -p $@
	localedef -i de_DE -f UTF-8 $@/de_DE.UTF-8

setup: PACKAGES = lua5.4 liblua5.4-dev luarocks lua-busted lua-dkjson locales
setup-bench: PACKAGES = luajit libluajit-5.1-dev
setup-play: PACKAGES = love libluajit-5.1-dev
setup setup-bench setup-play:
	@command -v apt-get >/dev/null || { echo "There is no apt here. Install: $(PACKAGES)"; exit 1; }
	@missing=$$(for package in $(PACKAGES); do \
	  dpkg-query -W -f '$${Status}' $$package 2>/dev/null | grep -q 'ok installed' || echo $$package; \
	done); \
	[ $$(id -u) = 0 ] || sudo=sudo; \
	[ -z "$$missing" ] || { $$sudo apt-get update && $$sudo apt-get install -y $$missing; }

test: $(MODULE) $(FIXTURES)
	$(LUA_BIN) $(BUSTED) $(SPECS)

demo: $(MODULE)
	$(LUA_BIN) examples/fishing.lua
	$(LUA_BIN) examples/round.lua build/round.svg

GAME ?= examples/love-fishing
play:
	@command -v love >/dev/null || { echo "LÖVE is missing: 'make setup-play' installs it"; exit 1; }
	$(MAKE) LUA=jit BUILD=build/jit
	LUA_CPATH='$(CURDIR)/build/jit/?.so;;' love $(GAME)

pictures: $(MODULE)
	for name in reflection grenade lambert grazing round bricks bullet_hell; do \
	  $(LUA_BIN) examples/$$name.lua docs/pictures/$$name.svg || exit; \
	done

bench: $(MODULE)
	$(LUA_BIN) bench/values.lua $(PEER)
	$(LUA_BIN) bench/paths.lua $(PEER)
	for name in rooms swarm arena arena_calls growth memory; do $(LUA_BIN) bench/$$name.lua || exit; done
	$(MAKE) play GAME=bench/box2d

sanitize: $(MODULE) $(FIXTURES)
	spec/robust/run

matrix:
	spec/matrix/run

BOUNCES ?= 1e9
SEED ?= 1
soak: $(MODULE)
	$(LUA_BIN) spec/robust/soak.lua $(BOUNCES) $(SEED)

FUZZ ?= -max_total_time=600
fuzz-load:
	spec/robust/fuzz-load $(FUZZ)

golden: $(MODULE)
	$(LUA_BIN) spec/matrix/golden.lua print > $(BUILD)/golden.txt
	cp $(BUILD)/golden.txt spec/matrix/golden.txt

saves: $(MODULE)
	$(LUA_BIN) spec/saves/make.lua

install:
	luarocks --lua-version $(subst jit,5.1,$(LUA)) make $(ROCKFLAGS) $(ROCKSPEC) LUA_INCDIR=$(LUA_INCDIR)
	rm -f ricochet.so src/ricochet.o

# `luarocks pack` wants a URL to fetch from, but a source rock is just these two files zipped.
dist:
	@mkdir -p build/dist
	git archive --prefix=$(RELEASE)/ -o build/dist/$(RELEASE).tar.gz HEAD
	git show HEAD:$(ROCKSPEC) > build/dist/$(ROCKSPEC)
	cd build/dist && zip -q -FS ../../$(RELEASE)-1.src.rock $(ROCKSPEC) $(RELEASE).tar.gz

clean:
	rm -rf build *.so *.rock src/*.o
